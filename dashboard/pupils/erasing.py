"""Erasing a pupil: their rows, and the passing copies that no relation leads to."""

import re
from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.db.models import Model, QuerySet

from accounts.models import User
from accounts.throttle import forgive
from classroom.errors import Refused
from classroom.kinds import KINDS
from dashboard import audit, sessions
from dashboard.pupils.rows import rows_about
from dashboard.pupils.search import plain
from dashboard.pupils.wiping import wipe_after_commit
from jobs.models import Job

MIN_QUOTE_CHARS = 20  # anyone might have written less


@transaction.atomic
def erase_pupil(admin: User | None, pupil: User) -> None:
    """`admin` is None for a restore that has brought them back."""
    if not User.objects.select_for_update().filter(pk=pupil.pk).first():
        raise Refused("This pupil is erased already.")
    list(pupil.works.select_for_update())  # before their jobs, as a request and a worker do
    wipe_after_commit(pupil.pk)
    rows = rows_about(pupil)
    for model, found in rows.items():
        _drop_jobs(model, found.values("pk"))
    writing = [rows[model] for kind in KINDS.values() for model in kind.traces.writing]
    _erase_trials(pupil, {text for found in writing for text in found.values_list("text", flat=True)})
    for upload in uploads_at_stake(pupil):
        upload.assignment.work_kind.discard_upload(upload)
    sessions.sign_out_everywhere(pupil)
    sessions.drop_notices(lambda notice: pupil.first_name in notice or pupil.username in notice)
    forgive(pupil)
    audit.record(audit.Act.ERASE, admin, pupil)
    pupil.delete()


def uploads_at_stake(pupil: User) -> list[Any]:
    is_named = _name_finder(pupil)
    return [upload for kind in KINDS.values() for upload in kind.uploads_at_stake(pupil, is_named)]


def _drop_jobs(model: type[Model], ids: Any) -> None:
    names = [name for kind in KINDS.values() for name in kind.traces.jobs.get(model, ())]
    if names:
        Job.objects.filter(kind__in=names, target_id__in=ids).delete()


def _erase_trials(pupil: User, texts: set[str]) -> None:
    """A teacher may have pasted the pupil's words into "Try it"."""
    own = [folded for text in texts if len(folded := _words(text)) >= MIN_QUOTE_CHARS]
    is_named = _name_finder(pupil)

    def is_theirs(trial: str) -> bool:
        words = _words(trial)
        return is_named(trial) or (
            len(words) >= MIN_QUOTE_CHARS and any(words in text or text in words for text in own)
        )

    for model in (model for kind in KINDS.values() for model in kind.traces.trials):
        ids = [pk for pk, text in QuerySet(model).values_list("pk", "text") if is_theirs(text)]
        _drop_jobs(model, ids)
        QuerySet(model).filter(pk__in=ids).delete()


def _name_finder(pupil: User) -> Callable[[str], bool]:
    """Finds the whole name either way round, as in "o'brien_zoe.docx". A first name alone may be anyone's."""
    first, last = _words(pupil.first_name), _words(pupil.last_name)
    names = [f" {first} {last} ", f" {last} {first} ", f" {first}{last} "] if first and last else []
    return lambda text: any(map(f" {_words(text)} ".__contains__, names))


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", plain(text).replace("'", "")))
