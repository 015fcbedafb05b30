"""The first and last checked draft of many works, without reading the drafts between."""

from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from classroom.models import Work
from essays.feedback import build_feedback, misses_task, remarks_by_work
from essays.models import Correction, Result, Submission
from scoring import PointResult

CLEAR_CHANGE = 0.05  # in relevance; rewording one sentence can move it by less


@dataclass(frozen=True)
class Stage:
    text: str
    verdict: str  # with the teacher's corrections; or no_answer
    relevance: float
    points: list[dict[str, Any]]

    @property
    def missed_points(self) -> list[str]:
        return [point["text"] for point in self.points if PointResult(**point).state == "missing"]

    @property
    def answered_points(self) -> int:
        return sum(point["sentence"] is not None for point in self.points)


@dataclass(frozen=True)
class Journey:
    assignment_id: int
    first: Stage
    last: Stage

    @property
    def change(self) -> str | None:
        """improved, held, same or slipped. None unless there are two drafts that could be judged."""
        first, last = self.first, self.last
        if first.text == last.text or "unscorable" in (first.verdict, last.verdict):
            return None
        order = ("off_topic", "no_answer", "drifts", "on_topic")
        gain = last.relevance - first.relevance
        # The surest sign decides. Between two drafts that keep to the topic, relevance is only noise.
        step = (
            order.index(last.verdict) - order.index(first.verdict)
            or (len(first.missed_points) - len(last.missed_points) if self._has_same_points else 0)
            or (gain if abs(gain) >= CLEAR_CHANGE and last.verdict in ("off_topic", "drifts") else 0)
        )
        if step:
            return "improved" if step > 0 else "slipped"
        return "held" if last.verdict == "on_topic" else "same"

    @property
    def _has_same_points(self) -> bool:
        return [one["text"] for one in self.first.points] == [one["text"] for one in self.last.points]


def journeys(works: QuerySet[Work], *, for_pupil: bool = False) -> dict[int, Journey]:
    """By work id, for those with a scored submission."""
    scored = Submission.objects.filter(Exists(Result.objects.filter(submission=OuterRef("pk"))))
    ids = scored.filter(work=OuterRef("pk")).values("pk")
    firsts, lasts = (works.values(end=Subquery(ids.order_by(order)[:1])) for order in ("id", "-id"))
    results = Result.objects.filter(Q(submission__in=firsts) | Q(submission__in=lasts))
    rows = results.order_by("submission", "id").values_list(
        *("submission__work", "submission__work__assignment", "submission", "id"),
        *("submission__text", "verdict", "relevance", "points", "task"),
    )
    verdicts = _corrected_verdicts(results, for_pupil)
    found: dict[int, Journey] = {}
    first_ids: dict[int, int] = {}
    for work_id, assignment_id, submission_id, pk, text, verdict, relevance, points, task in rows:
        shown = "no_answer" if misses_task(verdict, task) else verdicts.get(pk, verdict)
        stage = Stage(text, shown, relevance, points)
        if first_ids.setdefault(work_id, submission_id) == submission_id:  # its newest result comes last
            found[work_id] = Journey(assignment_id, stage, stage)
        else:
            found[work_id] = replace(found[work_id], last=stage)
    return found


def _corrected_verdicts(results: QuerySet[Result], for_pupil: bool) -> dict[int, str]:
    """By result id. Only work that a teacher has corrected needs its sentences read."""
    corrections = Correction.objects.filter(submission__work=OuterRef("submission__work"))
    corrected = list(
        results.filter(Exists(corrections)).select_related(
            "submission__version", "submission__work__assignment"
        )
    )
    remarks = remarks_by_work({result.submission.work_id for result in corrected})
    return {
        result.pk: build_feedback(
            one.text, one.version, result, said.for_pupil(one.work) if for_pupil else said
        ).verdict
        for result in corrected
        for one, said in [(result.submission, remarks[result.submission.work_id])]
    }
