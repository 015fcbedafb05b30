"""The drift and swap tests, through the same analysis as the pages.

Declining to judge is a miss: it stays in the count of what should have been caught.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.lab.relevance.evaluation.splices import Splice
from scoring.relevance.results import EssayResult, Label
from scoring.text.sentences import Sentence


@dataclass(frozen=True)
class Rate:
    count: int = 0
    of: int = 0

    @classmethod
    def among(cls, outcomes: Sequence[bool]) -> "Rate":
        return cls(sum(outcomes), len(outcomes))

    def __add__(self, other: "Rate") -> "Rate":
        return Rate(self.count + other.count, self.of + other.of)

    @property
    def percent(self) -> float | None:
        return 100 * self.count / self.of if self.of else None


def splice_rates(splice: Splice, result: EssayResult) -> dict[str, Rate]:
    flagged = [_label_at(sentence, result) == "off" for sentence in splice.sentences]
    foreign = splice.foreign
    return {
        "tangents_found": Rate.among([any(flagged[foreign.start : foreign.stop])]),
        "caught": Rate.among(flagged[foreign.start : foreign.stop]),
        "false_flags_spliced": Rate.among(flagged[: foreign.start] + flagged[foreign.stop :]),
    }


def unspliced_rates(result: EssayResult) -> dict[str, Rate]:
    flagged = [sentence.label == "off" for sentence in result.sentences]
    return {
        "false_flags_unspliced": Rate.among(flagged),
        "essays_with_a_false_flag": Rate.among([any(flagged)]),
    }


def swap_rates(
    own: EssayResult, swapped: EssayResult | None, pasted: EssayResult | None = None
) -> dict[str, Rate]:
    """`pasted` is the swapped essay with its new prompt in front."""
    return {
        "caught": Rate.among([swapped.verdict == "off_topic"] if swapped else []),
        "caught_with_prompt_pasted": Rate.among([pasted.verdict == "off_topic"] if pasted else []),
        "false_alarms": Rate.among([own.verdict == "off_topic"]),
        "unscorable": Rate.among([own.verdict == "unscorable"]),
    }


def _label_at(sentence: Sentence, result: EssayResult) -> Label | None:
    """By the sentence's middle, because a splice can change where a run-on is cut."""
    middle = (sentence.start + sentence.end) // 2
    index = bisect_right(result.sentences, middle, key=lambda judged: judged.start) - 1
    return result.sentences[index].label if index >= 0 else None
