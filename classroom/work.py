"""The life of a pupil's work, whatever its kind."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.prepared import Prepared, store
from classroom.errors import Refused
from classroom.models import Assignment, HandIn, Work
from classroom.queueing import owner_of
from jobs.models import Priority
from jobs.queue import enqueue

# A higher layer adds to these. Each is called in the transaction that may have changed a released mark.
MARK_WATCHERS: list[Callable[[Work], None]] = []
MARK_FIELDS = frozenset({"mark", "released_at", "assignment", "pupil"})

_LOCKED = Prepared(lambda work_id: Work.objects.select_for_update().filter(pk=work_id))
_ASSIGNMENT = Prepared(lambda assignment_id: Assignment.objects.filter(pk=assignment_id).order_by())


def open_work(assignment: Assignment, pupil: User) -> Work:
    return assignment.works.get_or_create(pupil=pupil)[0]


def by_id(work_id: int) -> QuerySet[Work]:
    return Work.objects.filter(pk=work_id)


def lock(work: Work) -> None:
    """Re-reads the work, and holds off other changes to it until the transaction ends."""
    fresh = _LOCKED.first(work.pk)
    if fresh is None:
        raise Work.DoesNotExist
    vars(work).pop("_prefetched_objects_cache", None)
    vars(work).update(vars(fresh))  # its state too, and so no related row is remembered
    # Not by a join: PostgreSQL would lose a work that was moved while this waited for it.
    work.assignment = _ASSIGNMENT.all(work.assignment_id)[0]


def update(work: Work, **values: object) -> None:
    """Writes only these fields, since pupil and teacher change the same row."""
    for name, value in values.items():
        setattr(work, name, value)
    work.save(update_fields=list(values))
    if not MARK_FIELDS.isdisjoint(values):
        for watcher in MARK_WATCHERS:
            watcher(work)


def require_open(work: Work) -> None:
    if work.handed_in_at:
        raise Refused("You have handed this in already.")


def note_activity(work: Work) -> None:
    work.active_at = timezone.now()
    store(work, "active_at")


def note_seen(work: Work) -> None:
    if work.released_at and not work.seen_at:
        update(work, seen_at=timezone.now())


def last_hand_in(work: Work) -> HandIn | None:
    """The one that stands now; none while the work is with the pupil."""
    return work.hand_ins.last() if work.handed_in_at else None


def was_collected(work: Work) -> bool:
    return bool((hand_in := last_hand_in(work)) and hand_in.is_collected)


def note_hand_in(work: Work, anchor: str = "") -> None:
    """Puts the work in the marking queue, also when it is a revision or the pupil was excused."""
    now = timezone.now()
    hand_in = work.hand_ins.create(anchor=anchor, answers_return_at=work.returned_at, created_at=now)
    if anchor:
        enqueue(HandIn.COMPARING_JOB, hand_in.pk, Priority.BULK, owner_of(work))
    finished_at = work.finished_at or now
    passed_on = {"marked_at": None, "returned_at": None, "released_at": None}
    update(work, handed_in_at=now, finished_at=finished_at, is_excused=False, **passed_on)


@transaction.atomic
def collect(work: Work) -> None:
    """The teacher takes a draft as it stands. It is late only if the pupil wrote after the due time."""
    lock(work)
    if not work.handed_in_at:
        update(work, finished_at=work.finished_at or work.active_at)
        with on_pupils_behalf(work):
            work.assignment.work_kind.hand_in(work)


@contextmanager
def on_pupils_behalf(work: Work) -> Iterator[None]:
    """A hand-in that is made inside is the teacher's, so the pupil cannot undo it."""
    with transaction.atomic():
        lock(work)
        earlier = list(work.hand_ins.values_list("pk", flat=True))
        yield
        work.hand_ins.exclude(pk__in=earlier).update(is_collected=True)


def may_take_back(work: Work) -> bool:
    """A pupil may undo a hand-in, unless that would undo marking or get round a rule."""
    assignment = work.assignment
    due_at = work.due_at
    is_restricted = (
        assignment.holds_feedback
        or assignment.try_limit
        or assignment.time_limit
        or (due_at and due_at < timezone.now())
    )
    is_teachers = work.marked_at or work.is_with_pupil or was_collected(work)
    return bool(work.handed_in_at) and not (is_restricted or is_teachers)


@transaction.atomic
def undo_hand_in(work: Work, by: User) -> None:
    """Lets the pupil go on. What they handed in stays on record."""
    lock(work)
    if not work.handed_in_at:
        return
    if by.is_pupil and not may_take_back(work):
        raise Refused("Only your teacher can give this back to you now.")
    hand_in = last_hand_in(work)
    if hand_in and hand_in.answers_return_at and not (work.marked_at or work.is_with_pupil):
        update(work, returned_at=hand_in.answers_return_at)  # back to revising, with what was asked for
    elif by.is_pupil and not work.marks.exclude(hand_in=None).exists():
        update(work, finished_at=None)  # or an early hand-in, taken back, would excuse a late one
    update(work, handed_in_at=None, released_at=None)


@transaction.atomic
def start_revision(work: Work) -> None:
    lock(work)
    if not work.returned_at:
        raise Refused("Your teacher has not asked you to change this.")
    update(work, handed_in_at=None, active_at=timezone.now())
