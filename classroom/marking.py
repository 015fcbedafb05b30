"""Marks and comments, and passing them on to the pupil."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from classroom import work as works
from classroom.errors import Refused
from classroom.models import Assignment, Comment, Work
from classroom.scales import Scale

MAX_COMMENT_CHARS = 5_000


@transaction.atomic
def set_mark(work: Work, mark: str, note: str) -> None:
    _require_short(note)
    works.lock(work)
    mark = Scale.parse(work.assignment.scale).read(mark)
    works.update(work, mark=mark, note=note, marked_at=timezone.now() if mark or note else None)


@transaction.atomic
def add_comment(work: Work, author: User, anchor: str, text: str, *, reusable: bool = False) -> Comment:
    _require_short(text)
    quote = work.assignment.work_kind.quote(work, anchor)
    if quote is None or not text:
        raise Refused("Choose a sentence and write a comment.")
    if reusable and not author.saved_comments.filter(text=text, deleted_at=None).exists():
        author.saved_comments.create(text=text)
    shared_at = timezone.now() if work.is_with_pupil else None
    return work.comments.create(author=author, anchor=anchor, quote=quote, text=text, shared_at=shared_at)


def _require_short(text: str) -> None:
    if len(text) > MAX_COMMENT_CHARS:
        raise Refused(f"A comment can have up to {MAX_COMMENT_CHARS:,} characters; this has {len(text):,}.")


@transaction.atomic
def return_for_revision(work: Work) -> None:
    """The pupil gets the comments, but not the mark."""
    works.lock(work)
    if not work.handed_in_at:
        raise Refused("Only work that is handed in can be returned.")
    works.update(work, returned_at=timezone.now(), released_at=None)
    work.comments.filter(shared_at=None).update(shared_at=work.returned_at)


@transaction.atomic
def release(work: Work) -> None:
    works.lock(work)
    if not (work.handed_in_at or work.mark):
        raise Refused("Collect the work or give it a mark first.")
    now = work.released_at or timezone.now()
    works.update(work, released_at=now, marked_at=work.marked_at or now, returned_at=None, seen_at=None)
    work.comments.filter(shared_at=None).update(shared_at=now)


@transaction.atomic
def take_back(work: Work) -> None:
    """Undoes a release or a return, and hides the comments that it passed on."""
    works.lock(work)
    if passed_on_at := work.released_at or work.returned_at:
        work.comments.filter(shared_at__gte=passed_on_at).update(shared_at=None)
        works.update(work, released_at=None, returned_at=None)


def is_ready_to_release(work: Work) -> bool:
    return bool(work.marked_at and (work.handed_in_at or work.mark)) and not work.is_with_pupil


@transaction.atomic
def release_all(assignment: Assignment) -> int:
    ready = [work for work in assignment.works.all() if is_ready_to_release(work)]
    for work in ready:
        release(work)
    return len(ready)


@transaction.atomic
def take_back_all(assignment: Assignment) -> int:
    released = list(assignment.works.exclude(released_at=None))
    for work in released:
        take_back(work)
    return len(released)
