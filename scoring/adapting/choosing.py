"""Which answer a teacher should rate next. Imports no model library."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz import fuzz

from scoring.adapting.rated import source_key
from scoring.text.words import words

COST_OF_A_REPEAT = 0.15  # in uncertainty, for each rating that the source has: the test needs many sources
SAME_ANSWER_FROM = 90  # percent of the letters; a class has many answers that differ by a slip
NOT_WORTH_RATING = ("empty", "garbage", "other_language", "too_long")  # findings whose scores are fixed


@dataclass(frozen=True)
class Candidate:
    key: int
    source: str
    paraphrase: str
    uncertainty: float


def next_to_rate(candidates: Iterable[Candidate], seen: Iterable[tuple[str, str]]) -> Candidate | None:
    """`seen` has the source and the paraphrase of what is rated or skipped already."""
    answers = defaultdict(list)
    for source, paraphrase in seen:
        answers[source_key(source)].append(" ".join(words(paraphrase)))

    def worth(candidate: Candidate) -> float:
        return candidate.uncertainty - COST_OF_A_REPEAT * len(answers[source_key(candidate.source)])

    for candidate in sorted(candidates, key=worth, reverse=True):
        text = " ".join(words(candidate.paraphrase))
        if all(fuzz.ratio(text, other) < SAME_ANSWER_FROM for other in answers[source_key(candidate.source)]):
            return candidate
    return None
