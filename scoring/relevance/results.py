"""What goes into and comes out of relevance scoring. Imports no model library."""

from dataclasses import dataclass
from typing import Literal

from scoring.stretch import Stretch as Stretch

Label = Literal["on", "unsure", "off"]
Verdict = Literal["on_topic", "drifts", "off_topic", "unscorable"]
Strictness = Literal["gentle", "normal", "strict"]
Answers = Literal["yes", "unsure", "no"]
PointState = Literal["answered", "unsure", "missing"]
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
    "no_full_stops",
]


@dataclass(frozen=True)
class Prompt:
    text: str
    passage: str = ""
    words: tuple[str, ...] = ()  # the top words that the teacher added or pinned
    points: tuple[str, ...] | None = None  # None finds them in the text
    strictness: Strictness = "normal"
    samples: tuple[str, ...] = ()  # the teacher's sample answers, which pupils never see
    pictures: tuple[str, ...] = ()  # a description of each picture
    starters: tuple[str, ...] = ()  # beginnings of sentences, which pupils are given to use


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
    sentence: int | None  # index of the sentence that answers it; None unless it is answered
    doubtful: bool = False  # not shown to be answered, and not shown to be missing

    @property
    def state(self) -> PointState:
        if self.sentence is not None:
            return "answered"
        return "unsure" if self.doubtful else "missing"


@dataclass(frozen=True)
class TaskResult:
    """Whether the essay answers the task, which is more than keeping to its subject."""

    answers: Answers = "unsure"
    finding: str = ""  # what stands in the way: template, retold, one_idea ...
    reason: str = ""  # for the teacher
    next_step: str = ""  # for the pupil


@dataclass(frozen=True)
class EssayResult:
    verdict: Verdict
    relevance: float  # 0 to 1
    advisories: tuple[Advisory, ...]
    sentences: tuple[SentenceResult, ...]
    points: tuple[PointResult, ...]
    model_version: str
    task: TaskResult = TaskResult()
    concerns: tuple[Stretch, ...] = ()  # sentences that may tell of harm; never for a pupil's eyes
    sheltered: tuple[Stretch, ...] = ()  # those and the rest of the disclosure: no highlight, no hint

    @property
    def answers_task(self) -> Answers:
        return self.task.answers
