"""Marks and comments, and passing them on to the pupil."""

from collections.abc import Collection
from dataclasses import asdict
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from classroom import work as works
from classroom.errors import Refused
from classroom.models import Assignment, Comment, HandIn, Work
from classroom.scales import Scale

MAX_COMMENT_CHARS = 5_000
MAX_REPLIES = 10  # to one comment
MAX_REPLY_CHARS = 1_000
# What a teacher types or chooses, and what the pupil reads beside it.
CODES = {
    "sp": "Check the spelling.",
    "p": "Check the punctuation.",
    "cap": "Check the capital letters.",
    "gr": "Check the grammar.",
    "tense": "Check the tense. When did it happen?",
    "ww": "Is this the right word?",
    "^": "Is a word missing?",
    "//": "Start a new paragraph here.",
    "?": "I am not sure what you mean.",
    "good": "This is good.",
}

Levels = list[dict[str, Any]]  # each a `Judgement`


@transaction.atomic
def set_mark(
    work: Work, mark: str, note: str, author: User | None = None, levels: Levels | None = None
) -> None:
    """Adds to the history, unless it would only repeat the newest entry. Without `levels`, those stay."""
    _require_short(note)
    works.lock(work)
    mark = Scale.parse(work.assignment.scale).read(mark)
    levels = work.levels if levels is None else levels
    hand_in, newest = works.last_hand_in(work), work.marks.last()
    is_same, is_filled = (
        (mark, note, levels) == (work.mark, work.note, work.levels),
        bool(mark or note or levels),
    )
    if not is_same or (is_filled and (newest is None or newest.hand_in != hand_in)):
        record(work, mark, note, author, hand_in, levels)
    works.update(work, marked_at=timezone.now() if is_filled else None)


def record(
    work: Work, mark: str, note: str, author: User | None, hand_in: HandIn | None, levels: Levels
) -> None:
    """The one place that changes a mark, so that the work and its history always agree."""
    given = {"mark": mark, "note": note, "levels": levels}
    work.marks.create(author=author, hand_in=hand_in, scale=work.assignment.scale, **given)
    works.update(work, **given)


def restore_mark(work: Work, mark_id: str, author: User) -> None:
    """Going back is one more entry, so it can be undone in turn."""
    earlier = next((one for one in work.marks.all() if str(one.pk) == mark_id), None)
    if earlier is None:
        raise Refused("That mark is not in this work's history.")
    if earlier.mark and Scale.parse(earlier.scale) != Scale.parse(work.assignment.scale):
        raise Refused("That mark was given on another scale. Type the one that you want now.")
    set_mark(work, earlier.mark, earlier.note, author, earlier.levels)


@transaction.atomic
def add_comment(work: Work, author: User, anchor: str, text: str, *, reusable: bool = False) -> Comment:
    """The same comment on the same words is added once."""
    _require_short(text)
    works.lock(work)
    place = work.assignment.work_kind.place(work, anchor)
    if place is None or not text:
        raise Refused("Choose a sentence and write a comment.")
    code = text.lower() if text.lower() in CODES else ""
    if reusable and not code:
        save_comment(author, text)
    fields = {**asdict(place), "author": author, "code": code, "text": CODES.get(code, text)}
    return work.comments.filter(deleted_at=None, **fields).first() or work.comments.create(
        shared_at=sharing_time(work), **fields
    )


def save_comment(owner: User, text: str) -> None:
    if text and not owner.saved_comments.filter(text=text, deleted_at=None).exists():
        owner.saved_comments.create(text=text)


@transaction.atomic
def answer_comment(comment: Comment, reply: str = "", is_done: bool | None = None) -> None:
    """The pupil's reply, their tick, or both. A reply is only ever added, so no tab can wipe another's."""
    comment.refresh_from_db(from_queryset=Comment.objects.select_for_update())
    if len(reply) > MAX_REPLY_CHARS:
        raise Refused(f"That is too long. A reply can have up to {MAX_REPLY_CHARS:,} characters.")
    if reply and reply not in comment.replies:
        if len(comment.replies) >= MAX_REPLIES:
            raise Refused("That is a lot of replies. Talk to your teacher about this one.")
        comment.replies, comment.has_unread_reply = [*comment.replies, reply], True
    if is_done is not None:
        comment.done_at = (comment.done_at or timezone.now()) if is_done else None
    comment.save(update_fields=["replies", "has_unread_reply", "done_at"])


def sharing_time(work: Work) -> datetime | None:
    """For a new remark of the teacher's: it reaches the pupil at once only if the rest has."""
    return timezone.now() if work.is_with_pupil else None


def _remarks(work: Work) -> list[QuerySet[Any]]:
    return [work.comments.all(), *work.assignment.work_kind.teacher_remarks(work)]


def _pass_on(work: Work, moment: datetime) -> None:
    for remarks in _remarks(work):
        remarks.filter(shared_at=None).update(shared_at=moment)


def _require_short(text: str) -> None:
    if len(text) > MAX_COMMENT_CHARS:
        raise Refused(f"A comment can have up to {MAX_COMMENT_CHARS:,} characters; this has {len(text):,}.")


@transaction.atomic
def return_for_revision(work: Work) -> None:
    """The pupil gets the comments, but not the mark."""
    works.lock(work)
    if not work.handed_in_at:
        raise Refused("Only work that is handed in can be returned.")
    now = work.returned_at or timezone.now()
    works.update(work, returned_at=now, released_at=None)
    _pass_on(work, now)


@transaction.atomic
def release(work: Work) -> None:
    works.lock(work)
    if not (work.handed_in_at or work.mark or work.levels):
        raise Refused("Collect the work or give it a mark first.")
    now = work.released_at or timezone.now()
    works.update(work, released_at=now, marked_at=work.marked_at or now, returned_at=None, seen_at=None)
    _pass_on(work, now)


@transaction.atomic
def take_back(work: Work) -> None:
    """Undoes a release or a return, and hides the comments that it passed on."""
    works.lock(work)
    if passed_on_at := work.released_at or work.returned_at:
        for remarks in _remarks(work):
            remarks.filter(shared_at__gte=passed_on_at).update(shared_at=None)
        works.update(work, released_at=None, returned_at=None)


def is_ready_to_release(work: Work) -> bool:
    return bool(work.marked_at and (work.handed_in_at or work.mark or work.levels)) and not work.is_with_pupil


@transaction.atomic
def release_all(assignment: Assignment, only: Collection[int] | None = None) -> int:
    """`only` has the ids of the works that the teacher was shown."""
    ready = [work for work in _locked(assignment, only) if is_ready_to_release(work)]
    for work in ready:
        release(work)
    return len(ready)


@transaction.atomic
def take_back_all(assignment: Assignment, only: Collection[int] | None = None) -> int:
    released = list(_locked(assignment, only).exclude(released_at=None))
    for work in released:
        take_back(work)
    return len(released)


def _locked(assignment: Assignment, only: Collection[int] | None) -> QuerySet[Work]:
    locked = assignment.works.select_for_update().order_by("id")
    return locked if only is None else locked.filter(pk__in=only)
