"""A pupil's share of the queue."""

from classroom.errors import Refused
from classroom.models import Work
from jobs.queue import Owner, count_unfinished

MOST_WAITING = 100  # over three tries at every sentence of the longest exercise, with no worker running


def owner_of(work: Work) -> Owner:
    return Owner(work.pupil_id, work.assignment.school_class_id)


def require_room_in_queue(work: Work) -> None:
    """For a check or a try. A hand-in is never refused."""
    if count_unfinished(work.pupil_id) >= MOST_WAITING:
        raise Refused(
            f"You have {MOST_WAITING} checks waiting, and that is the most. "
            "Wait a minute, then try again. You can still write and hand in."
        )
