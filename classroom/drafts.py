"""Saving what a pupil types, in any kind of work, so that no text is overwritten without a trace."""

from datetime import timedelta
from os.path import commonprefix
from typing import Any, Literal, Protocol

from django.db.models import F, QuerySet
from django.utils import timezone

from classroom import work as works
from classroom.autosave import Edit
from classroom.models import Work
from classroom.own_work import timing
from documents import count_words

VERSION_EVERY = timedelta(minutes=3)
BIG_DELETION_CHARS = 60  # about a sentence

Outcome = Literal["saved", "conflict", "closed"]


class TextBox(Protocol):
    """A `Box` with its text and its earlier texts."""

    text: Any
    revision: Any
    editor: Any
    editor_sequence: Any

    @property
    def versions(self) -> Any: ...

    def save(self) -> None: ...


def save(work: Work, box: TextBox, edit: Edit) -> Outcome:
    """Call it with the work locked. A text that cannot go into the box is kept as an earlier version."""
    if work.assignment.time_limit:
        timing.start(work)  # if the limit was set while they wrote
        timing.keep_time(work)
    for text in edit.deleted_texts:
        keep_version(box, text)
    same_tab = bool(edit.editor) and edit.editor == box.editor
    if same_tab and edit.sequence < box.editor_sequence:
        return "saved"  # a newer save from this tab overtook it
    if edit.text == box.text:
        if same_tab:
            box.editor_sequence = edit.sequence
            box.save()
        return "saved"
    if work.handed_in_at:
        keep_version(box, edit.text, late_for_revision=box.revision)
        return "closed"
    if edit.base_revision != box.revision and not same_tab:
        keep_version(box, edit.text)
        return "conflict"

    if not same_tab or _is_big_deletion(box.text, edit.text) or _is_version_due(box):
        keep_version(box, box.text)
    box.text, box.editor, box.editor_sequence = edit.text, edit.editor, edit.sequence
    box.revision += 1
    box.save()
    works.note_activity(work)
    return "saved"


def keep_version(box: TextBox, text: str, **facts: int) -> None:
    if text.strip() and not box.versions.filter(text=text, **facts).exists():
        box.versions.create(text=text, word_count=count_words(text), **facts)


def late_words(versions: QuerySet[Any], box_field: str) -> QuerySet[Any]:
    """What arrived after a hand-in, newest first, for as long as the box has not changed since."""
    return versions.filter(late_for_revision=F(f"{box_field}__revision")).order_by("-id")


def state_of(box: TextBox) -> dict[str, object]:
    """What `static/js/editor/autosave.js` starts from."""
    return {"text": box.text, "revision": box.revision, "editor": box.editor}


def _is_version_due(box: TextBox) -> bool:
    return not box.versions.filter(created_at__gt=timezone.now() - VERSION_EVERY).exists()


def _is_big_deletion(old: str, new: str) -> bool:
    head = len(commonprefix([old, new]))
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))
    return len(old) - head - tail >= min(BIG_DELETION_CHARS, len(old) / 2)
