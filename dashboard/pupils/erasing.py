"""Erasing a pupil: their rows, and the passing copies that no relation leads to."""

import re
from collections.abc import Callable

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from accounts.throttle import forgive
from classroom.errors import Refused
from classroom.models import SchoolClass
from dashboard import audit, sessions
from dashboard.pupils.rows import rows_about
from dashboard.pupils.search import plain
from dashboard.pupils.wiping import wipe_after_commit
from essays import background as essay_jobs
from essays import models as essays
from essays.piles.reading import discard
from jobs.models import Job
from paraphrase import background as paraphrase_jobs
from paraphrase import models as paraphrase

# A job names its row by a bare number, so no relation leads to it.
JOBS = {essays.Submission: essay_jobs.SCORE_SUBMISSION, paraphrase.Attempt: paraphrase_jobs.RATE_ATTEMPT}
TRIALS = {essays.Trial: essay_jobs.SCORE_TRIAL, paraphrase.Trial: paraphrase_jobs.RATE_TRIAL}
WRITING = (essays.Draft, essays.DraftVersion, essays.Submission, paraphrase.Attempt)
MIN_QUOTE_CHARS = 20  # anyone might have written less


@transaction.atomic
def erase_pupil(admin: User | None, pupil: User) -> None:
    """`admin` is None for a restore that has brought them back."""
    if not User.objects.select_for_update().filter(pk=pupil.pk).first():
        raise Refused("This pupil is erased already.")
    wipe_after_commit(pupil.pk)
    rows = rows_about(pupil)
    for model, kind in JOBS.items():
        Job.objects.filter(kind=kind.name, target_id__in=rows[model].values("pk")).delete()
    _erase_trials(pupil, {text for model in WRITING for text in rows[model].values_list("text", flat=True)})
    for pile in uploads_at_stake(pupil):
        discard(pile)
    sessions.sign_out_everywhere(pupil)
    sessions.drop_notices(lambda notice: pupil.first_name in notice or pupil.username in notice)
    forgive(pupil)
    audit.record(audit.Act.ERASE, admin, pupil)
    pupil.delete()


def uploads_at_stake(pupil: User) -> list[essays.Pile]:
    """Uploads that nobody has matched to pupils yet. In the pupil's own class, any file may be theirs."""
    classes = SchoolClass.objects.filter(
        Q(pk__in=pupil.memberships.values("school_class"))
        | Q(pk__in=pupil.removals.values("school_class"))
        | Q(pk__in=pupil.works.values("assignment__school_class"))
    )
    is_named = _name_finder(pupil)
    read = essays.PileEssay.objects.values_list("pile", "source", "author", "header", "text", "problem")
    unread = essays.PileFile.objects.values_list("pile", "name")
    naming = {pile for pile, *texts in (*read, *unread) if any(is_named(str(text or "")) for text in texts)}
    waiting = essays.Pile.objects.filter(Q(assignment__school_class__in=classes) | Q(pk__in=naming))
    return list(
        waiting.filter(confirmed_at=None).select_related("assignment__item", "assignment__school_class")
    )


def _erase_trials(pupil: User, texts: set[str]) -> None:
    """A teacher may have pasted the pupil's words into "Try it"."""
    own = [folded for text in texts if len(folded := _words(text)) >= MIN_QUOTE_CHARS]
    is_named = _name_finder(pupil)

    def is_theirs(trial: str) -> bool:
        words = _words(trial)
        return is_named(trial) or (
            len(words) >= MIN_QUOTE_CHARS and any(words in text or text in words for text in own)
        )

    for model, kind in TRIALS.items():
        ids = [pk for pk, text in QuerySet(model).values_list("pk", "text") if is_theirs(text)]
        Job.objects.filter(kind=kind.name, target_id__in=ids).delete()
        QuerySet(model).filter(pk__in=ids).delete()


def _name_finder(pupil: User) -> Callable[[str], bool]:
    """Finds the whole name either way round, as in "o'brien_zoe.docx". A first name alone may be anyone's."""
    first, last = _words(pupil.first_name), _words(pupil.last_name)
    names = [f" {first} {last} ", f" {last} {first} ", f" {first}{last} "] if first and last else []
    return lambda text: any(map(f" {_words(text)} ".__contains__, names))


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", plain(text).replace("'", "")))
