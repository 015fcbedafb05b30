"""Where all workers keep their notes on a pupil's essay, so that a check pays only for the last edit."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from classroom import work as works
from essays.models import ReadingNote
from jobs.chores import Chore
from jobs.kinds import ReportProgress
from jobs.leases import lock_briefly
from jobs.runner import Withdrawn
from scoring import Notebook

# A 400-word essay makes about 100 notes, of about 1 KB each.
MOST_FOR_A_WORK = 2_000
MOST_IN_ALL = 150_000
KEPT_FOR = timedelta(days=3)  # a weekend's homework


@contextmanager
def in_use(work_id: int, progress: ReportProgress) -> Iterator[Notebook]:
    """Between the models' steps, a more urgent job may go first. Call `keep` as the result is stored."""
    notes = ReadingNote.objects.filter(work=work_id).values_list("key", "data")
    notebook = Notebook({key: bytes(data) for key, data in notes}, partial(progress, 0))
    try:
        with notebook.in_use():
            yield notebook
    except Withdrawn:  # for a newer text, which is mostly the same
        with transaction.atomic():
            lock_briefly(works.by_id(work_id))
            keep(work_id, notebook)
        raise


def keep(work_id: int, notebook: Notebook) -> None:
    """Call it with the work locked. The oldest notes make room."""
    if not notebook.added or not works.by_id(work_id).exists():
        return
    added = list(notebook.added.items())[-MOST_FOR_A_WORK:]
    notes = (ReadingNote(work_id=work_id, key=key, data=data) for key, data in added)
    ReadingNote.objects.bulk_create(notes, ignore_conflicts=True)
    if len(notebook.earlier) + len(added) > MOST_FOR_A_WORK:
        beyond = ReadingNote.objects.filter(work=work_id).order_by("-id")[MOST_FOR_A_WORK:]
        ReadingNote.objects.filter(pk__in=beyond.values("pk")).delete()
    newest = ReadingNote.objects.aggregate(id=Max("id"))["id"]
    if newest > MOST_IN_ALL:
        ReadingNote.objects.filter(pk__lte=newest - MOST_IN_ALL).delete()


def forget(work_id: int) -> None:
    ReadingNote.objects.filter(work=work_id).delete()


def _forget_old() -> None:
    ReadingNote.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


FORGET_OLD = Chore("essays.forget_old_notes", _forget_old)
