"""What goes into and comes out of relevance scoring. Imports no model library."""

from dataclasses import dataclass
from typing import Literal

Label = Literal["on", "unsure", "off"]
Verdict = Literal["on_topic", "drifts", "off_topic", "unscorable"]
Strictness = Literal["gentle", "normal", "strict"]
Advisory = Literal[
    "empty",
    "too_long",
    "too_short",
    "not_english",
    "gibberish",
    "copied_prompt",
    "copied_passage",
    "stuffed_words",
    "repeated_sentences",
    "vague_prompt",
]


@dataclass(frozen=True)
class Prompt:
    text: str
    passage: str = ""
    words: tuple[str, ...] = ()  # the top words that the teacher added or pinned
    points: tuple[str, ...] | None = None  # None finds them in the text
    strictness: Strictness = "normal"


@dataclass(frozen=True)
class PromptAnalysis:
    top_words: tuple[str, ...]
    points: tuple[str, ...]  # empty unless the prompt has several
    has_topic: bool  # False: too little to judge by, so no sentence or essay is called off topic


@dataclass(frozen=True)
class SentenceResult:
    start: int
    end: int
    text: str
    relevance: float  # 0 to 1
    label: Label


@dataclass(frozen=True)
class PointResult:
    text: str
    sentence: int | None  # index of the sentence that answers it; None when it is missing


@dataclass(frozen=True)
class EssayResult:
    verdict: Verdict
    relevance: float  # 0 to 1
    advisories: tuple[Advisory, ...]
    sentences: tuple[SentenceResult, ...]
    points: tuple[PointResult, ...]
    model_version: str
