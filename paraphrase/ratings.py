"""An attempt's ratings as people see them: the model's, with the teacher's laid over them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from classroom.spans.span import Layer, Span
from paraphrase.models import AttemptResult, TeacherRating
from paraphrase.overruling import SIMILARITIES as SIMILARITIES
from paraphrase.overruling import Overruling, is_met
from scoring import DIMENSIONS, Dimension, Level, level_of

NAMES: dict[Dimension, str] = {
    "semantic": "Same meaning",
    "lexical": "My own words",
    "syntactic": "New sentence shape",
    "quality": "Overall",
}
MARK_NAMES = {
    "altered": "Meaning changed",
    "compare": "Compare these",
    "missing": "Left out",
    "grammar": "Check the grammar",
    "copied": "Copied",
    "changed": "Own words",
}
TONE_WORDS = {"close": "Nearly there", "not_yet": "Not yet", "moot": "Meaning first", "unsure": "Not sure"}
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
    is_unsure: bool = False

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
        if self.is_moot or self.is_unsure:
            return "moot" if self.is_moot else "unsure"
        return "good" if is_met(self.dimension, self.score) else "close" if self.level == "mid" else "not_yet"

    @property
    def word(self) -> str:
        return TONE_WORDS.get(self.tone, "Well done" if self.dimension == "quality" else "Yes")


@dataclass(frozen=True)
class RatedAttempt:
    source: str
    text: str
    result: AttemptResult | None  # None until a worker has rated it
    teacher_scores: dict[str, int] = field(default_factory=dict)
    pk: int = 0
    sentence_id: int = 0  # the wording that it answers
    made_at: datetime | None = None
    given: Sequence[TeacherRating] = ()  # what `teacher_scores` comes from, oldest first
    is_defended: bool = False
    hand_in_id: int = 0  # the last hand-in that it was in

    @cached_property
    def _overruling(self) -> Overruling | None:
        return Overruling(self.result, self.teacher_scores) if self.result else None

    def score(self, dimension: str) -> float:
        """0 until it is rated."""
        if self.teacher_scores and self._overruling:
            return self._overruling.scores[dimension]
        return self.teacher_scores.get(dimension) or getattr(self.result, dimension, 0)

    @cached_property
    def ratings(self) -> list[ShownRating]:
        if self._overruling is None:
            return []
        is_astray = self.score("semantic") < NO_RESTATEMENT_BELOW
        return [
            ShownRating(
                dimension=name,
                score=self.score(name),
                is_teachers=name in self.teacher_scores,
                is_moot=is_astray and name in SIMILARITIES and level_of(name, self.score(name)) == "low",
                is_unsure=name == "semantic" and self._overruling.is_unsure,
            )
            for name in DIMENSIONS
        ]

    @property
    def overall(self) -> ShownRating | None:
        return self.ratings[-1] if self.result else None

    @property
    def is_good(self) -> bool:
        return is_met("quality", self.score("quality"))

    @property
    def has_reply(self) -> bool:
        return any(rating.is_reply for rating in self.given)

    @property
    def teachers_message(self) -> str:
        return self._overruling.message if self._overruling else ""

    @property
    def next_step(self) -> str:
        return (self.teachers_message or self.result.feedback[0]) if self.result else ""

    @cached_property
    def source_spans(self) -> list[Span]:
        return self._spans(self.result.source_marks if self.result else [])

    @cached_property
    def text_spans(self) -> list[Span]:
        return self._spans(self.result.paraphrase_marks if self.result else [])

    def _spans(self, marks: list[dict[str, Any]]) -> list[Span]:
        cleared = self._overruling.cleared_marks if self._overruling else set()
        spans = (Span(mark["start"], mark["end"], Layer.RATING, mark["kind"]) for mark in marks)
        return [span for span in spans if span.kind not in cleared]

    @property
    def source_pieces(self) -> list[tuple[str, str]]:
        return list(_pieces(self.source, self.source_spans))

    @property
    def text_pieces(self) -> list[tuple[str, str]]:
        return list(_pieces(self.text, self.text_spans))

    @property
    def mark_kinds(self) -> set[str]:
        return {kind for _, kind in self.source_pieces + self.text_pieces}

    @property
    def legend(self) -> list[tuple[str, str]]:
        kinds = self.mark_kinds
        return [(kind, name) for kind, name in MARK_NAMES.items() if kind in kinds]

    @property
    def words_to_compare(self) -> tuple[str, str, str] | None:
        """The kind of mark, the source's words and the answer's, where the meaning parts or may part."""
        for wanted in ("altered", "compare"):
            said, written = (
                " … ".join(text for text, kind in pieces if kind == wanted)
                for pieces in (self.source_pieces, self.text_pieces)
            )
            if said and written:
                return wanted, said, written
        return None


def _pieces(text: str, spans: list[Span]) -> Iterator[tuple[str, str]]:
    position = 0
    for span in spans:
        yield text[position : span.start], ""
        yield text[span.start : span.end], span.kind
        position = span.end
    yield text[position:], ""
