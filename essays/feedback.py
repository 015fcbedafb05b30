"""A result as people see it: the model's labels, with the teacher's corrections laid over them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from django.db.models import Exists, Q

from accounts.prepared import Prepared
from classroom.models import Work
from classroom.spans.following import Follower
from classroom.spans.span import Layer, Span
from classroom.spans.visibility import seen
from documents import fold
from essays.models import Correction, Objection, PromptVersion, Result, Submission
from scoring import PointResult, TaskResult

_REMARKED_WORK = Prepared(
    lambda work_id: Work.objects.filter(
        Q(Exists(Objection.objects.filter(submission__work=work_id)))
        | Q(Exists(Correction.objects.filter(submission__work=work_id))),
        pk=work_id,
    ).values_list("pk")
)


@dataclass
class Remarks:
    """What was said about one work's sentences, oldest first. A span's `about` is the text that it is on."""

    objected: list[Span] = field(default_factory=list)
    corrected: list[Span] = field(default_factory=list)

    def for_pupil(self, work: Work) -> "Remarks":
        return Remarks(self.objected, seen(work, self.corrected, by_pupil=True))


def remarks_by_work(work_ids: Iterable[int]) -> defaultdict[int, Remarks]:
    remarks: defaultdict[int, Remarks] = defaultdict(Remarks)
    among = {"submission__work__in": list(work_ids)}
    place = ("submission__work", "start", "end", "submission__text")
    for work_id, start, end, text in Objection.objects.filter(**among).values_list(*place):
        remarks[work_id].objected.append(Span(start, end, Layer.OBJECTION, about=text))
    corrections = Correction.objects.filter(**among).order_by("id")
    for work_id, start, end, text, is_off, is_reply, shared_at in corrections.values_list(
        *place, "is_off_topic", "is_reply", "shared_at"
    ):
        kind = "dismissed" if not is_off else "confirmed" if is_reply else "added"
        remarks[work_id].corrected.append(Span(start, end, Layer.CORRECTION, kind, text, shared_at))
    return remarks


def _remarks_on(work_id: int) -> Remarks:
    """Most works have none, which is quickly known."""
    return remarks_by_work([work_id])[work_id] if _REMARKED_WORK.first(work_id) else Remarks()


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

    @property
    def offsets(self) -> str:
        """Names it in an address, whatever rescoring does to the sentences' numbers."""
        return f"{self.start}-{self.end}"


@dataclass(frozen=True)
class ShownPoint:
    text: str
    sentence: ShownSentence | None
    state: str = "missing"  # answered, unsure or missing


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
    def topic_spans(self) -> list[Span]:
        return [Span(one.start, one.end, Layer.TOPIC, "off", one) for one in self.highlights]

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
    def task(self) -> TaskResult:
        return TaskResult(**self.result.task)

    @property
    def misses_task(self) -> bool:
        """On the subject, yet no answer. An essay that is off topic is called that."""
        return misses_task(self.result.verdict, self.result.task)

    @property
    def points(self) -> list[ShownPoint]:
        return [
            ShownPoint(
                point["text"],
                None if point["sentence"] is None else self.sentences[point["sentence"]],
                PointResult(**point).state,
            )
            for point in self.result.points
        ]

    @property
    def tail(self) -> str:
        return self.text[self.sentences[-1].end if self.sentences else 0 :]


def misses_task(verdict: str, task: dict[str, str]) -> bool:
    return verdict in ("on_topic", "drifts") and task.get("answers") == "no"


def build_feedback(text: str, version: PromptVersion, result: Result, remarks: Remarks) -> Feedback:
    return Feedback(result, version, text, tuple(_shown_sentences(text, result, remarks)))


def feedback_for(
    submission: Submission, remarks: Remarks | None = None, *, for_pupil: bool = False
) -> Feedback | None:
    """None until the submission is scored, and for a pupil while feedback is held back."""
    result = submission.latest_result()
    if result is None or (for_pupil and not submission.work.shows_feedback):
        return None
    remarks = remarks or _remarks_on(submission.work_id)
    shown = remarks.for_pupil(submission.work) if for_pupil else remarks
    return build_feedback(submission.text, submission.version, result, shown)


def _shown_sentences(text: str, result: Result, remarks: Remarks) -> Iterator[ShownSentence]:
    follower = cache(lambda old: Follower(old, text))
    followed = [
        (remark, follower(remark.about).follow(remark), fold(remark.about[remark.start : remark.end]))
        for remark in (*remarks.objected, *remarks.corrected)
    ]
    position = 0
    for index, scored in enumerate(result.sentences):
        start, end = scored["start"], scored["end"]
        words = fold(text[start:end]) if followed else ""  # a remark also holds for a repeat of its sentence
        said = [remark for remark, now, key in followed if key == words or (now and now.covers(start, end))]
        corrections = [remark.kind != "dismissed" for remark in said if remark.layer == Layer.CORRECTION]
        yield ShownSentence(
            index=index,
            anchor=f"{result.submission_id}:{start}-{end}",
            start=start,
            end=end,
            text=text[start:end],
            gap_before=text[position:start],
            relevance=scored["relevance"],
            model_label=scored["label"],
            correction=corrections[-1] if corrections else None,
            objected=any(remark.layer == Layer.OBJECTION for remark in said),
        )
        position = end
