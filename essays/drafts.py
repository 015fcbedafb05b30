"""Saving drafts, so that no text is ever overwritten without a trace."""

from datetime import timedelta
from os.path import commonprefix
from typing import Literal

from django.db import transaction
from django.utils import timezone

from classroom import work as works
from classroom.autosave import Edit
from classroom.models import Work
from documents import count_words
from essays.models import Draft

VERSION_EVERY = timedelta(minutes=3)
BIG_DELETION_CHARS = 60  # about a sentence

Outcome = Literal["saved", "conflict", "closed"]


def draft_of(work: Work) -> Draft:
    return Draft.objects.get_or_create(work=work)[0]


@transaction.atomic
def save_draft(work: Work, edit: Edit) -> tuple[Outcome, Draft]:
    """A text that cannot become the draft is kept as an earlier version."""
    works.lock(work)
    draft = draft_of(work)
    for text in edit.deleted_texts:
        _keep_version(draft, text)
    same_tab = bool(edit.editor) and edit.editor == draft.editor
    if same_tab and edit.sequence < draft.editor_sequence:
        return "saved", draft  # a newer save from this tab overtook it
    if edit.text == draft.text:
        Draft.objects.filter(pk=draft.pk, editor=edit.editor).update(editor_sequence=edit.sequence)
        return "saved", draft
    if work.handed_in_at:
        _keep_version(draft, edit.text)
        return "closed", draft
    if edit.base_revision != draft.revision and not same_tab:
        _keep_version(draft, edit.text)
        return "conflict", draft

    if not same_tab or _is_big_deletion(draft.text, edit.text) or _is_version_due(draft):
        _keep_version(draft, draft.text)
    draft.text, draft.word_count = edit.text, count_words(edit.text)
    draft.editor, draft.editor_sequence = edit.editor, edit.sequence
    draft.revision += 1
    draft.save()
    works.note_activity(work)
    return "saved", draft


def keep_text(work: Work, text: str) -> None:
    """Makes it an earlier version, whether or not it was ever saved as the draft."""
    _keep_version(draft_of(work), text)


def _keep_version(draft: Draft, text: str) -> None:
    if text.strip() and not draft.versions.filter(text=text).exists():
        draft.versions.create(text=text, word_count=count_words(text))


def _is_version_due(draft: Draft) -> bool:
    return not draft.versions.filter(created_at__gt=timezone.now() - VERSION_EVERY).exists()


def _is_big_deletion(old: str, new: str) -> bool:
    head = len(commonprefix([old, new]))
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))
    return len(old) - head - tail >= min(BIG_DELETION_CHARS, len(old) / 2)
