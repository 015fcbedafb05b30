"""Saving what a pupil types, in any kind of work, so that no text is overwritten without a trace."""

from datetime import timedelta
from typing import Any, Literal, Protocol

from django.db.models import F, QuerySet
from django.utils import timezone
from rapidfuzz.distance import Postfix, Prefix

from accounts.prepared import store
from classroom import work as works
from classroom.autosave import Edit
from classroom.models import Work
from classroom.models.drafts import words_typed
from classroom.own_work import timing
from classroom.versions import last_kept_at, thin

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

    def write(self, text: str, word_count: int) -> None: ...

    def words_written(self) -> int: ...


def save(work: Work, box: TextBox, edit: Edit) -> Outcome:
    """Call it with the work locked. A text that cannot go into the box is kept as an earlier version."""
    if work.assignment.time_limit:
        timing.start(work)  # if the limit was set while they wrote
        timing.keep_time(work)
    added = [_add_version(box, text, edit.words_in(text)) for text in edit.deleted_texts]
    outcome, has_added = _apply(work, box, edit)
    if has_added or any(added):
        thin(box)
    return outcome


def _apply(work: Work, box: TextBox, edit: Edit) -> tuple[Outcome, bool]:
    """Also says whether it added a version."""
    same_tab = bool(edit.editor) and edit.editor == box.editor
    if same_tab and edit.sequence < box.editor_sequence:
        return "saved", False  # a newer save from this tab overtook it
    if edit.text == box.text:
        if same_tab:
            box.editor_sequence = edit.sequence
            store(box)
        return "saved", False
    words = edit.words_in(edit.text)
    if work.handed_in_at:
        return "closed", _add_version(box, edit.text, words, late_for_revision=box.revision)
    if edit.base_revision != box.revision and not same_tab:
        return "conflict", _add_version(box, edit.text, words)

    is_worth_keeping = not same_tab or _is_big_deletion(box.text, edit.text) or _is_version_due(box)
    has_added = is_worth_keeping and _add_version(box, box.text, box.words_written())
    box.write(edit.text, words)
    box.editor, box.editor_sequence = edit.editor, edit.sequence
    box.revision += 1
    store(box)
    works.note_activity(work)
    return "saved", has_added


def keep_version(box: TextBox, text: str, **facts: int) -> None:
    if _add_version(box, text, words_typed(text), **facts):
        thin(box)


def _add_version(box: TextBox, text: str, word_count: int, **facts: int) -> bool:
    is_new = bool(text.strip()) and not box.versions.filter(text=text, **facts).exists()
    if is_new:
        box.versions.create(text=text, word_count=word_count, **facts)
    return is_new


def late_words(versions: QuerySet[Any], box_field: str) -> QuerySet[Any]:
    """What arrived after a hand-in, newest first, for as long as the box has not changed since."""
    return versions.filter(late_for_revision=F(f"{box_field}__revision")).order_by("-id")


def state_of(box: TextBox) -> dict[str, object]:
    """What `static/js/editor/autosave.js` starts from."""
    return {"text": box.text, "revision": box.revision, "editor": box.editor}


def _is_version_due(box: TextBox) -> bool:
    last = last_kept_at(box)
    return last is None or last <= timezone.now() - VERSION_EVERY


def _is_big_deletion(old: str, new: str) -> bool:
    head = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[head:], new[head:])
    return len(old) - head - tail >= min(BIG_DELETION_CHARS, len(old) / 2)
