"""Keeps the LMS's gradebook equal to the released marks.

No mark waits in a queue. One job for each column compares what is released now with what was last sent, so an
older mark cannot overtake a newer one, and one that was taken back before its turn never leaves.
"""

import time
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.utils import timezone

from classroom.models import Work
from classroom.scales import Scale, as_number
from jobs.kinds import JobKind, ReportProgress, Save
from lms import keys, names
from lms.calls import call
from lms.errors import LmsError, Rejected
from lms.models import Column, Course, Identity, SentMark
from lms.queueing import run_again

RETRY_DELAYS = [timedelta(minutes=minutes) for minutes in (0.2, 1, 5, 15, 60, 180, 360, 720, 1440, 2880)]
TURN_SECONDS = 2  # then the worker is free for a pupil who is waiting
ABOUT_ONE_PUPIL = (400, 403, 404, 409, 422)  # the others' marks may still be taken


@dataclass(frozen=True)
class Cell:
    """One pupil's place in a column."""

    identity: Identity
    score: str  # what it should hold
    sent: SentMark | None

    @property
    def is_settled(self) -> bool:
        return (self.sent.is_confirmed and self.sent.score == self.score) if self.sent else not self.score

    @property
    def tried(self) -> SentMark | None:
        """The earlier try at this very score."""
        return self.sent if self.sent and self.sent.score == self.score else None

    def due_at(self, now: datetime) -> datetime | None:
        return None if self.is_settled else self.tried.next_try_at if self.tried else now


def cells_of(column_id: int) -> list[Cell]:
    column = Column.objects.select_related("task__assignment").filter(pk=column_id).first()
    if column is None or (assignment := column.task.assignment) is None:
        return []
    # Mark, release and scale in one read, so that they belong together.
    released = assignment.works.exclude(released_at=None).values_list("pupil", "mark", "assignment__scale")
    scores = {pupil: _score(mark, scale) for pupil, mark, scale in released}
    sent = {one.identity_id: one for one in column.sent_marks.all()}
    pupils = Identity.objects.filter(
        members__course=column.task.course_id, user__memberships__school_class=assignment.school_class_id
    )
    return [
        Cell(identity, scores.get(identity.user_id, ""), sent.get(identity.pk))
        for identity in pupils.select_related("user").order_by("pk")
    ]


def _score(mark: str, scale: str) -> str:
    """LTI has no place for a grade such as B."""
    top, number = Scale.parse(scale).top, as_number(mark)
    return f"{number}/{top}" if top and number is not None else ""


def note_change(work: Work) -> None:
    for column_id in Column.objects.filter(task__assignment=work.assignment_id).values_list("pk", flat=True):
        send_soon(column_id)


def send_soon(column_id: int) -> None:
    run_again(SEND_MARKS.name, column_id)


def send_for_course(course: Course) -> None:
    for column_id in Column.objects.filter(task__course=course).order_by("pk").values_list("pk", flat=True):
        send_soon(column_id)


def send_again(column: Column) -> None:
    """Those that failed, or, if none did, all: the LMS may have lost them."""
    unsettled = [cell.identity for cell in cells_of(column.pk) if not cell.is_settled]
    chosen = (
        column.sent_marks.filter(identity__in=unsettled) if unsettled else column.sent_marks.exclude(score="")
    )
    chosen.update(is_confirmed=False, problem="", failures=0, next_try_at=timezone.now())
    send_soon(column.pk)


def _due(column_id: int) -> list[Cell]:
    now = timezone.now()
    return [cell for cell in cells_of(column_id) if (due_at := cell.due_at(now)) and due_at <= now]


def _send_due(column_id: int, _progress: ReportProgress) -> Save:
    if _due(column_id):
        column = Column.objects.select_related("task__course__platform").get(pk=column_id)
        try:
            token = keys.access_token(column.task.course.platform, names.SCORE_SCOPE)
            turn_ends = time.monotonic() + TURN_SECONDS
            while time.monotonic() < turn_ends and (due := _due(column_id)):
                _send(column, due[0], token)
        except LmsError as error:
            for cell in _due(column_id):
                _note_failure(_note_try(column, cell), error)
    return partial(_plan_next_turn, column_id)


def _send(column: Column, cell: Cell, token: str) -> None:
    sent = _note_try(column, cell)  # first, since a mark may arrive though its answer does not
    path, mark, query = column.url.partition("?")
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/vnd.ims.lis.v1.score+json"}
    url = f"{path.rstrip('/')}/scores{mark}{query}"
    try:
        call(column.task.course.platform.origins, "POST", url, headers=headers, json=_message(cell))
    except Rejected as error:
        if error.status not in ABOUT_ONE_PUPIL:
            raise
        _note_failure(sent, error)
    else:
        SentMark.objects.filter(pk=sent.pk, score=cell.score).update(
            is_confirmed=True, problem="", failures=0
        )


def _message(cell: Cell) -> dict[str, Any]:
    """A message with no score clears the cell. The LMS drops any that is older than the one it has."""
    about = {"userId": cell.identity.subject, "timestamp": timezone.now().isoformat(timespec="milliseconds")}
    if not cell.score:
        return about | {"activityProgress": "InProgress", "gradingProgress": "PendingManual"}
    given, top = map(float, cell.score.split("/"))
    score = {"scoreGiven": given, "scoreMaximum": top}
    return {**about, **score, "activityProgress": "Completed", "gradingProgress": "FullyGraded"}


def _note_try(column: Column, cell: Cell) -> SentMark:
    fresh = {"is_confirmed": False, "problem": "", "failures": 0, "next_try_at": timezone.now()}
    if cell.tried:
        return cell.tried
    return column.sent_marks.update_or_create(
        identity=cell.identity, defaults={"score": cell.score, **fresh}
    )[0]


def _note_failure(sent: SentMark, error: LmsError) -> None:
    next_try_at = timezone.now() + RETRY_DELAYS[sent.failures] if sent.failures < len(RETRY_DELAYS) else None
    SentMark.objects.filter(pk=sent.pk).update(
        problem=str(error), failures=sent.failures + 1, next_try_at=next_try_at
    )


def _plan_next_turn(column_id: int) -> None:
    now = timezone.now()
    if times := [due_at for cell in cells_of(column_id) if (due_at := cell.due_at(now))]:
        run_again(SEND_MARKS.name, column_id, max(min(times), now))


SEND_MARKS = JobKind("lms.send_marks", _send_due)
