import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from jobs import leases, queue
from jobs.kinds import KINDS, JobKind
from jobs.models import Job, Priority
from jobs.runner import run_due_jobs, run_next_job
from jobs.sweep import sweep
from tests.actions import at_once, eventually

pytestmark = pytest.mark.django_db(transaction=True)


def expire_leases():
    Job.objects.update(lease_expires_at=timezone.now() - timedelta(seconds=1))


def test_the_most_urgent_goes_first(saved):
    for target, priority in enumerate(
        [Priority.BULK, Priority.WAITING_USER, Priority.BULK, Priority.HANDED_IN]
    ):
        queue.enqueue("note", target, priority)
    run_due_jobs()
    assert saved == [1, 3, 0, 2]


def test_competing_workers_do_each_job_once(saved):
    for target in [*range(30), *range(30)]:
        queue.enqueue("note", target, Priority.BULK)
    at_once(lambda _: run_due_jobs(), 6)
    assert sorted(saved) == list(range(30))


def test_a_worker_that_lost_its_lease_stores_nothing(saved):
    queue.enqueue("note", 1, Priority.BULK)
    stalled = leases.claim_next()
    sweep()
    assert leases.claim_next() is None
    expire_leases()
    sweep()
    successor = leases.claim_next()
    leases.finish(stalled, lambda: saved.append("stalled"))
    leases.finish(successor, lambda: saved.append("successor"))
    assert saved == ["successor"]


def test_a_job_that_kills_every_worker_fails_visibly_and_can_be_retried(saved):
    queue.enqueue("note", 1, Priority.BULK)
    for _ in range(leases.MAX_ATTEMPTS):
        assert leases.claim_next()
        expire_leases()
        sweep()
    assert queue.has_failed("note", 1)
    queue.retry(queue.jobs_for("note", 1))
    run_due_jobs()
    assert saved == [1]


def test_an_error_is_recorded_without_the_text_that_it_quotes(saved, monkeypatch, caplog):
    monkeypatch.setitem(KINDS, "crash", JobKind("crash", lambda *_: int("my PRIVATE essay".lower())))
    queue.enqueue("crash", 1, Priority.WAITING_USER)
    queue.enqueue("note", 2, Priority.BULK)
    run_due_jobs()
    job = Job.objects.get(kind="crash")
    assert (job.state, job.attempts, job.error) == ("failed", leases.MAX_ATTEMPTS, "ValueError")
    assert "my private essay" not in caplog.text
    assert saved == [2]


def test_a_long_job_renews_its_lease_and_shows_progress(saved, monkeypatch):
    monkeypatch.setattr(leases, "LEASE", timedelta(seconds=0.5))
    seen, expiries = threading.Event(), set()

    def long_job(_target, report_progress):
        report_progress(0.5)
        seen.wait(60)
        return lambda: None

    def watch():
        eventually(lambda: Job.objects.get().progress == 0.5)
        eventually(lambda: expiries.add(Job.objects.get().lease_expires_at) or len(expiries) > 1)
        seen.set()

    monkeypatch.setitem(KINDS, "long", JobKind("long", long_job))
    queue.enqueue("long", 1, Priority.TRAINING)
    at_once(lambda number: watch() if number else run_next_job(), 2)
    assert Job.objects.values_list("state", "attempts").get() == ("done", 1)


def test_long_and_short_jobs_have_workers_of_their_own(saved):
    queue.enqueue("note", 1, Priority.TRAINING)
    assert leases.claim_next(is_long=False) is None
    queue.enqueue("note", 2, Priority.BULK)
    assert leases.claim_next(is_long=True).target_id == 1
    assert leases.claim_next(is_long=True) is None
    assert leases.claim_next(is_long=False).target_id == 2
