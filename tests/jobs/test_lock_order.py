"""A request locks a pupil's work, and then touches its jobs. A worker that did the reverse would deadlock."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import pytest
from django.db import Error, connection, transaction
from django.utils import timezone

from classroom import work as works
from classroom.own_work.timing import END_TIME
from dashboard.pupils.erasing import erase_pupil
from essays import submissions
from essays.background import FIND_HINTS, READ_AHEAD, READ_DRAFT, SCORE_SUBMISSION
from essays.drafts import draft_of
from essays.models import ReadingNote
from jobs import leases
from jobs.models import Job, Priority
from jobs.queue import enqueue
from tests.actions import eventually, write
from tests.texts import DRIFTING_ESSAY

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock"),
]


def running_job(work, kind):
    write(work, DRIFTING_ESSAY)
    submission = submissions.check(work)
    Job.objects.all().delete()
    enqueue(
        kind.name, (submission if kind in (SCORE_SUBMISSION, FIND_HINTS) else work).pk, Priority.HANDED_IN
    )
    return leases.claim_next()


def on_its_own_connection(action, *arguments):
    try:
        action(*arguments)
    finally:
        connection.close()


def someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0]


@pytest.mark.parametrize(
    "kind", [SCORE_SUBMISSION, FIND_HINTS, READ_AHEAD, READ_DRAFT, END_TIME], ids=lambda kind: kind.name
)
def test_a_job_that_ends_during_a_pupils_request_waits_for_it(school, kind):
    job = running_job(school.work, kind)

    def save():
        ReadingNote.objects.create(work=school.work, key="a", data=b"")

    with ThreadPoolExecutor(1) as worker, transaction.atomic():
        works.lock(school.work)
        finished = worker.submit(on_its_own_connection, leases.finish, job, save)
        eventually(someone_waits_for_a_lock)
        Job.objects.update(due_at=timezone.now())
    finished.result()
    assert Job.objects.get().state == Job.State.DONE and ReadingNote.objects.count() == 1


def test_an_erasure_during_a_pupils_request_waits_for_it(school):
    running_job(school.work, SCORE_SUBMISSION)
    with ThreadPoolExecutor(1) as admin, transaction.atomic():
        works.lock(school.work)
        erased = admin.submit(on_its_own_connection, erase_pupil, school.admin, school.pupil)
        eventually(someone_waits_for_a_lock)
        Job.objects.update(due_at=timezone.now())
    erased.result()
    assert not Job.objects.filter(kind=SCORE_SUBMISSION.name).exists()


def test_a_worker_that_freezes_with_the_lock_loses_it(school, monkeypatch):
    monkeypatch.setattr(leases, "LEASE", timedelta(seconds=0.5))
    job, has_frozen, thawed = running_job(school.work, READ_AHEAD), Event(), Event()

    def freeze():
        has_frozen.set()
        thawed.wait(20)

    with ThreadPoolExecutor(1) as worker:
        finished = worker.submit(on_its_own_connection, leases.finish, job, freeze)
        has_frozen.wait()
        write(school.work, "I write on.")
        thawed.set()
    assert isinstance(finished.exception(), Error) and draft_of(school.work).text == "I write on."
