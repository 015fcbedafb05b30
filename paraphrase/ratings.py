"""An attempt's ratings as people see them: the model's, with the teacher's laid over them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from paraphrase.models import AttemptResult
from scoring import DIMENSIONS, Dimension, Level, level_of

NAMES: dict[Dimension, str] = {
    "semantic": "Same meaning",
    "lexical": "My own words",
    "syntactic": "New sentence shape",
    "quality": "Overall",
}
SIMILARITIES = ("lexical", "syntactic")  # on these a low score is the good one
NO_RESTATEMENT_BELOW = 2.0  # own words are no success in an answer about something else
SCORES = range(1, 7)


def as_skill(dimension: str, score: float) -> float:
    """Turns a scale so that 6 is always best. It is its own inverse."""
    return 7 - score if dimension in SIMILARITIES else score


@dataclass(frozen=True)
class ShownRating:
    dimension: Dimension
    score: float
    is_teachers: bool
    is_moot: bool

    @property
    def name(self) -> str:
        return NAMES[self.dimension]

    @property
    def level(self) -> Level:
        return level_of(self.dimension, self.score)

    @property
    def skill(self) -> int:
        return round(as_skill(self.dimension, self.score))

    @property
    def tone(self) -> str:
        if self.is_moot:
            return "moot"
        best = "low" if self.dimension in SIMILARITIES else "high"
        return "good" if self.level == best else "close" if self.level == "mid" else "not_yet"

    @property
    def word(self) -> str:
        good = "Well done" if self.dimension == "quality" else "Yes"
        return {"good": good, "close": "Nearly there", "not_yet": "Not yet", "moot": "Meaning first"}[
            self.tone
        ]


@dataclass(frozen=True)
class RatedAttempt:
    source: str
    text: str
    result: AttemptResult | None  # None until a worker has rated it
    teacher_scores: dict[str, int] = field(default_factory=dict)
    pk: int = 0

    def score(self, dimension: str) -> float:
        """0 until it is rated."""
        return self.teacher_scores.get(dimension) or getattr(self.result, dimension, 0)

    @cached_property
    def ratings(self) -> list[ShownRating]:
        if self.result is None:
            return []
        is_astray = self.score("semantic") < NO_RESTATEMENT_BELOW
        return [
            ShownRating(
                dimension=name,
                score=self.score(name),
                is_teachers=name in self.teacher_scores,
                is_moot=is_astray and name in SIMILARITIES and level_of(name, self.score(name)) == "low",
            )
            for name in DIMENSIONS
        ]

    @property
    def overall(self) -> ShownRating | None:
        return self.ratings[-1] if self.result else None

    @property
    def is_good(self) -> bool:
        return level_of("quality", self.score("quality")) == "high"

    @property
    def next_step(self) -> str:
        if self.result is None:
            return ""
        if self.is_good != (level_of("quality", self.result.quality) == "high"):
            verdict = "likes it. Well done!" if self.is_good else "would like you to try it another way."
            return f"Your teacher read this one and {verdict}"
        return self.result.feedback[0]

    @property
    def source_pieces(self) -> list[tuple[str, str]]:
        return list(_pieces(self.source, self.result.source_marks if self.result else []))

    @property
    def text_pieces(self) -> list[tuple[str, str]]:
        return list(_pieces(self.text, self.result.paraphrase_marks if self.result else []))

    @property
    def mark_kinds(self) -> set[str]:
        return {kind for _, kind in self.source_pieces + self.text_pieces}


def _pieces(text: str, marks: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    position = 0
    for mark in marks:
        yield text[position : mark["start"]], ""
        yield text[mark["start"] : mark["end"]], mark["kind"]
        position = mark["end"]
    yield text[position:], ""
