from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any


class Layer(StrEnum):
    """Who or what made a span. Where spans overlap, an earlier layer is drawn around a later one."""

    SENTENCE = "sentence"  # something to choose or to link to
    COMMENT = "comment"
    CONCERN = "concern"
    OBJECTION = "objection"
    CORRECTION = "correction"  # kinds: added, dismissed, confirmed
    TOPIC = "topic"
    RATING = "rating"  # kinds: copied, changed, missing
    LANGUAGE = "language"  # kinds: spelling, punctuation, grammar
    CHANGE = "change"  # between two drafts; kinds: added, removed


@dataclass(frozen=True)
class Span:
    """`start` and `end` count code points, so `text[start:end]` is its words."""

    start: int
    end: int
    layer: Layer
    kind: str = ""
    about: Any = None  # the comment, hint or sentence that it stands for
    shared_at: datetime | None = None  # when a teacher's remark was passed on to the pupil

    def as_json(self) -> dict[str, Any]:
        """As `static/js/spans/` takes it."""
        return {"start": self.start, "end": self.end, "layer": self.layer.value, "kind": self.kind}

    def covers(self, start: int, end: int) -> bool:
        """Whether it shares most of the shorter stretch, which holds when sentences are split anew."""
        shared = min(self.end, end) - max(self.start, start)
        return shared > 0 and 2 * shared > min(self.end - self.start, end - start)


@dataclass(frozen=True)
class Place:
    """Some words of one of a work's texts."""

    anchor: str  # names the text, in the terms of the work's kind
    start: int
    end: int
    quote: str
