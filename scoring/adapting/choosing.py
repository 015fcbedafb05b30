"""Which answer a teacher should rate next, and how much each rating then counts.

Imports no model library.
"""

import hashlib
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from documents.words import words
from scoring.adapting.rated import source_key

# The unsure answers are the model's mistakes near a cut. Fitted on those alone, a correction moves the cut
# past the many answers that the model gets right, and a test on them would not show it.
ORDINARY_ONE_IN = 3
BANDS = 3  # of uncertainty
MAX_WEIGHT = 4.0  # so that a band with few ratings cannot decide everything
COST_OF_A_REPEAT = 0.15  # in uncertainty, for each rating that the source has: the test needs many sources
SAME_ANSWER_FROM = 90  # percent of the letters; a class has many answers that differ by a slip
NOT_WORTH_RATING = ("empty", "garbage", "other_language", "too_long")  # findings whose scores are fixed


@dataclass(frozen=True)
class Candidate:
    key: int
    source: str
    paraphrase: str
    uncertainty: float


def is_ordinary_turn(seen: int) -> bool:
    """Whether the next answer is drawn by lot, whatever the model makes of it."""
    return (seen + 1) % ORDINARY_ONE_IN == 0


def next_to_rate(candidates: Iterable[Candidate], seen: Sequence[tuple[str, str]]) -> Candidate | None:
    """`seen` has the source and the paraphrase of what is rated or skipped already."""
    answers = defaultdict(list)
    for source, paraphrase in seen:
        answers[source_key(source)].append(" ".join(words(paraphrase)))

    def worth(candidate: Candidate) -> float:
        merit = _lot(candidate.key) if is_ordinary_turn(len(seen)) else candidate.uncertainty
        return merit - COST_OF_A_REPEAT * len(answers[source_key(candidate.source)])

    for candidate in sorted(candidates, key=worth, reverse=True):
        text = " ".join(words(candidate.paraphrase))
        if all(fuzz.ratio(text, other) < SAME_ANSWER_FROM for other in answers[source_key(candidate.source)]):
            return candidate
    return None


def _lot(key: int) -> float:
    """From 0 to 1, and the same when the page is opened again."""
    return int.from_bytes(hashlib.sha256(str(key).encode()).digest()[:4]) / 2**32


def weights(rated: Sequence[float], everyday: Sequence[float]) -> list[float]:
    """From the uncertainties of the rated answers and of all: each band counts for its share of all."""
    ordered = sorted(everyday or rated)
    edges = [ordered[band * len(ordered) // BANDS] for band in range(1, BANDS)] if ordered else []
    bands = [bisect_left(edges, one) for one in rated]
    sampled, wanted = Counter(bands), Counter(bisect_left(edges, one) for one in ordered)
    return [min(MAX_WEIGHT, wanted[band] / len(ordered) * len(rated) / sampled[band]) for band in bands]
