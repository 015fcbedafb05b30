"""A result as people see it: the model's labels, with the teacher's corrections laid over them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from documents import fold
from essays.models import Correction, Objection, PromptVersion, Result, Submission


@dataclass
class Remarks:
    """What was said about one work's sentences, by their folded text."""

    objected: set[str] = field(default_factory=set)
    corrected: dict[str, bool] = field(default_factory=dict)


def remarks_by_work(work_ids: Iterable[int]) -> defaultdict[int, Remarks]:
    remarks: defaultdict[int, Remarks] = defaultdict(Remarks)
    among = {"submission__work__in": list(work_ids)}
    for work_id, sentence in Objection.objects.filter(**among).values_list("submission__work", "sentence"):
        remarks[work_id].objected.add(fold(sentence))
    corrections = Correction.objects.filter(**among).order_by("id")
    for work_id, sentence, is_off in corrections.values_list("submission__work", "sentence", "is_off_topic"):
        remarks[work_id].corrected[fold(sentence)] = is_off
    return remarks


@dataclass(frozen=True)
class ShownSentence:
    index: int
    anchor: str  # names it in a teacher's comment
    start: int
    end: int
    text: str
    gap_before: str
    relevance: float
    model_label: str
    correction: bool | None  # the teacher's word on whether it is off topic
    objected: bool

    @property
    def is_highlighted(self) -> bool:
        return self.model_label == "off" if self.correction is None else self.correction


@dataclass(frozen=True)
class ShownPoint:
    text: str
    sentence: ShownSentence | None


@dataclass(frozen=True)
class Feedback:
    result: Result
    version: PromptVersion
    text: str
    sentences: tuple[ShownSentence, ...]

    @property
    def highlights(self) -> list[ShownSentence]:
        return [sentence for sentence in self.sentences if sentence.is_highlighted]

    @property
    def objections(self) -> list[ShownSentence]:
        """Those that the teacher has not answered."""
        return [one for one in self.highlights if one.objected and one.correction is None]

    @property
    def verdict(self) -> str:
        """The model's, unless the teacher's corrections leave no ground for it."""
        if self.result.verdict == "unscorable" or all(one.correction is None for one in self.sentences):
            return self.result.verdict
        if not self.highlights:
            return "on_topic"
        return "drifts" if self.result.verdict == "on_topic" else self.result.verdict

    @property
    def points(self) -> list[ShownPoint]:
        return [
            ShownPoint(
                point["text"], None if point["sentence"] is None else self.sentences[point["sentence"]]
            )
            for point in self.result.points
        ]

    @property
    def tail(self) -> str:
        return self.text[self.sentences[-1].end if self.sentences else 0 :]


def build_feedback(text: str, version: PromptVersion, result: Result, remarks: Remarks) -> Feedback:
    return Feedback(result, version, text, tuple(_shown_sentences(text, result, remarks)))


def feedback_for(submission: Submission, remarks: Remarks | None = None) -> Feedback | None:
    """None until the submission is scored."""
    result = submission.latest_result()
    if result is None:
        return None
    remarks = remarks or remarks_by_work([submission.work_id])[submission.work_id]
    return build_feedback(submission.text, submission.version, result, remarks)


def _shown_sentences(text: str, result: Result, remarks: Remarks) -> Iterator[ShownSentence]:
    position = 0
    for index, scored in enumerate(result.sentences):
        start, end = scored["start"], scored["end"]
        key = fold(text[start:end]) if remarks.objected or remarks.corrected else ""
        yield ShownSentence(
            index=index,
            anchor=f"{result.submission_id}-{index}",
            start=start,
            end=end,
            text=text[start:end],
            gap_before=text[position:start],
            relevance=scored["relevance"],
            model_label=scored["label"],
            correction=remarks.corrected.get(key),
            objected=key in remarks.objected,
        )
        position = end
