"""What comes out of rating a paraphrase. Imports no model library."""

from dataclasses import dataclass
from typing import Literal

Dimension = Literal["semantic", "lexical", "syntactic", "quality"]
DIMENSIONS: tuple[Dimension, ...] = ("semantic", "lexical", "syntactic", "quality")
Level = Literal["low", "mid", "high"]
# "changed" is the pupil's own wording; "altered" is a change of meaning, and "compare" may be one.
MarkKind = Literal["copied", "changed", "missing", "altered", "compare", "grammar"]

LOWEST, HIGHEST = 1.0, 6.0
# The paper's cuts of the 1-6 scale: halves, and thirds for quality.
HIGH_FROM = 3.5
JUST_LOW = HIGH_FROM - 0.1
QUALITY_MID_FROM = 2.67
QUALITY_HIGH_ABOVE = 4.33


def standard_cuts(dimension: Dimension) -> list[float]:
    return [QUALITY_MID_FROM, QUALITY_HIGH_ABOVE] if dimension == "quality" else [HIGH_FROM]


def level_of(dimension: Dimension, score: float) -> Level:
    if dimension != "quality":
        return "low" if score < HIGH_FROM else "high"
    if score < QUALITY_MID_FROM:
        return "low"
    return "high" if score > QUALITY_HIGH_ABOVE else "mid"


@dataclass(frozen=True)
class Rating:
    score: float  # 1 to 6
    level: Level  # always `level_of` the score


@dataclass(frozen=True)
class Mark:
    """Code points of the text as given. A text's marks are in order and never overlap."""

    start: int
    end: int
    kind: MarkKind


@dataclass(frozen=True)
class Span:
    start: int
    end: int


@dataclass(frozen=True)
class ParaphraseResult:
    semantic: Rating
    lexical: Rating
    syntactic: Rating
    quality: Rating
    finding: str  # what the next step is about: good, copy, negation, missing_idea ...
    feedback: tuple[str, ...]  # for the pupil; the first is the one next step
    hint: str  # stronger help, offered after three tries
    source_marks: tuple[Mark, ...]
    paraphrase_marks: tuple[Mark, ...]
    uncertainty: float  # 0 to 1: how much a teacher's rating of this attempt would teach
    model_version: str
    changed: tuple[Span, ...] = ()  # the words of the paraphrase that alter the meaning
