"""The life of a pupil's work, whatever its kind."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from classroom.errors import Refused
from classroom.models import Assignment, Work


def open_work(assignment: Assignment, pupil: User) -> Work:
    return assignment.works.get_or_create(pupil=pupil)[0]


def lock(work: Work) -> None:
    """Re-reads the work, and holds off other changes to it until the transaction ends."""
    work.refresh_from_db(from_queryset=Work.objects.select_for_update())


def update(work: Work, **values: object) -> None:
    """Writes only these fields, since pupil and teacher change the same row."""
    for name, value in values.items():
        setattr(work, name, value)
    work.save(update_fields=list(values))


def require_open(work: Work) -> None:
    if work.handed_in_at:
        raise Refused("You have handed this in already.")


def note_activity(work: Work) -> None:
    update(work, active_at=timezone.now())


def note_seen(work: Work) -> None:
    if work.released_at and not work.seen_at:
        update(work, seen_at=timezone.now())


def note_hand_in(work: Work) -> None:
    """Puts the work in the marking queue, also when it is a revision."""
    now = timezone.now()
    finished_at = work.finished_at or now
    update(
        work, handed_in_at=now, finished_at=finished_at, marked_at=None, returned_at=None, released_at=None
    )


@transaction.atomic
def collect(work: Work) -> None:
    """The teacher takes a draft as it stands. It is late only if the pupil wrote after the due time."""
    lock(work)
    if not work.handed_in_at:
        update(work, finished_at=work.finished_at or work.active_at)
        work.assignment.work_kind.hand_in(work)


def may_take_back(work: Work) -> bool:
    """A pupil may undo a hand-in, unless that would undo marking or get round a rule."""
    assignment = work.assignment
    due_at = work.extended_to or assignment.due_at
    is_restricted = assignment.holds_feedback or assignment.try_limit or (due_at and due_at < timezone.now())
    return bool(work.handed_in_at) and not (is_restricted or work.marked_at or work.is_with_pupil)


@transaction.atomic
def undo_hand_in(work: Work, by: User) -> None:
    """Lets the pupil go on. What they handed in stays on record."""
    lock(work)
    if not work.handed_in_at:
        return
    if by.is_pupil and not may_take_back(work):
        raise Refused("Only your teacher can give this back to you now.")
    update(work, handed_in_at=None, released_at=None)


@transaction.atomic
def start_revision(work: Work) -> None:
    lock(work)
    if not work.returned_at:
        raise Refused("Your teacher has not asked you to change this.")
    update(work, handed_in_at=None, active_at=timezone.now())
