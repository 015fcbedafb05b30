from contextvars import ContextVar

import pytest
from django.db import transaction

from jobs import giving_way, leases, time_limit
from jobs.kinds import KINDS, JobKind
from jobs.models import LONG_TEXT_CHARS, Job, Priority
from jobs.queue import Owner, enqueue, jobs_for
from jobs.runner import run_due_jobs, run_job, run_next_job
from tests.actions import at_once

HUGE = 100_000


@pytest.fixture
def hosting(saved, monkeypatch):
    """Queues a job that does `meanwhile(progress)`, and stores "host"."""
    monkeypatch.setattr(giving_way, "LOOK_EVERY_SECONDS", 0)
    monkeypatch.setattr(giving_way, "SLICE_SECONDS", 3600)

    def queue_host(meanwhile, priority=Priority.BULK, size=0):
        def run(_target, progress):
            meanwhile(progress)
            return lambda: saved.append("host")

        monkeypatch.setitem(KINDS, "host", JobKind("host", run))
        enqueue("host", 0, priority, Owner(1), size)

    return queue_host


def arriving(priority=Priority.WAITING_USER, owner=2, size=0, kind="note"):
    def meanwhile(progress):
        enqueue(kind, 1, priority, Owner(owner), size)
        progress(0.5)

    return meanwhile


@pytest.mark.parametrize(
    ("host", "other", "goes_first"),
    [
        ((Priority.BULK, 0), {}, "at once"),
        ((Priority.READ_AHEAD, 0), {"size": HUGE}, "at once"),
        ((Priority.WAITING_USER, HUGE), {"priority": Priority.HANDED_IN}, "at once"),
        ((Priority.WAITING_USER, 0), {}, "after a slice"),
        ((Priority.WAITING_USER, 0), {"priority": Priority.HANDED_IN}, "after a slice"),
        ((Priority.WAITING_USER, HUGE), {"size": LONG_TEXT_CHARS + 1}, "after a slice"),
        ((Priority.BULK, 0), {"priority": Priority.BULK}, "after a slice"),
        ((Priority.BULK, 0), {"priority": Priority.READ_AHEAD}, "after a slice"),
        ((Priority.READ_AHEAD, 0), {"priority": Priority.BULK}, "after a slice"),
        ((Priority.WAITING_USER, 0), {"owner": 1}, "never"),
        ((Priority.WAITING_USER, 0), {"size": HUGE}, "never"),
        ((Priority.WAITING_USER, HUGE), {"size": HUGE}, "never"),
        ((Priority.WAITING_USER, HUGE), {"priority": Priority.BULK}, "never"),
        ((Priority.READ_AHEAD, 0), {"priority": Priority.TRAINING}, "never"),
        ((Priority.TRAINING, 0), {}, "never"),
    ],
)
def test_who_gives_way_to_whom(saved, hosting, monkeypatch, host, other, goes_first):
    def meanwhile(progress):
        arriving(**other)(progress)
        saved.append("slice")
        monkeypatch.setattr(giving_way, "SLICE_SECONDS", 0)
        progress(0.9)

    hosting(meanwhile, *host)
    run_due_jobs()
    assert saved.index(1) == ["at once", "after a slice", "never"].index(goes_first)
    assert set(Job.objects.values_list("state", "attempts")) == {("done", 1)}


def test_slow_jobs_nest_only_so_deep_and_a_check_still_gets_in(saved, hosting, monkeypatch):
    monkeypatch.setattr(giving_way, "SLICE_SECONDS", 0)
    inside = []

    def slow(target, progress):
        inside.append(target)
        progress(0.1)
        if target == giving_way.MOST_SHARING:
            arriving(owner=99)(progress)
            saved.append(list(inside))
        inside.remove(target)
        return lambda: None

    monkeypatch.setitem(KINDS, "slow", JobKind("slow", slow))
    for target in range(1, 10):
        enqueue("slow", target, Priority.BULK, Owner(target))
    run_next_job()
    assert saved == [1, [1, 2, 3]]
    assert jobs_for("slow", *range(4, 10)).filter(state="queued").count() == 6


def test_the_other_job_shares_nothing_with_its_host_and_its_failure_is_its_own(saved, hosting, monkeypatch):
    whose, seen = ContextVar("whose", default="nobody's"), []

    def crash(_target, _progress):
        seen.append((whose.get(), Job.objects.get(kind="host").attempts))
        raise ValueError

    monkeypatch.setitem(KINDS, "crash", JobKind("crash", crash))
    hosting(lambda progress: (whose.set("the host's"), arriving(kind="crash")(progress)))
    run_next_job()
    assert seen == [("nobody's", 0)] * leases.MAX_ATTEMPTS  # a death just then would cost the host nothing
    assert (saved, Job.objects.get(kind="crash").state) == (["host"], "failed")


def test_no_job_runs_inside_a_transaction_or_a_helper_thread(saved, hosting):
    def meanwhile(progress):
        with transaction.atomic():
            arriving()(progress)
        at_once(lambda _: progress(0.6), 1)

    hosting(meanwhile)
    run_due_jobs()
    assert saved == ["host", 1]


def test_a_job_that_is_cancelled_stops_at_once(saved, hosting):
    hosting(lambda progress: (Job.objects.all().delete(), progress(0.5), saved.append("went on")))
    assert run_next_job()
    assert saved == []


def test_time_given_away_does_not_count_and_the_limit_is_set_again(saved, hosting, monkeypatch):
    clock, limits = [0], []
    monkeypatch.setattr(time_limit, "time", type("Clock", (), {"monotonic": lambda: clock[0]}))
    monkeypatch.setattr(time_limit.faulthandler, "dump_traceback_later", lambda at, **_: limits.append(at))

    def take(seconds):
        clock[0] += seconds

    monkeypatch.setitem(KINDS, "slow", JobKind("slow", lambda *_: take(500) or (lambda: None)))
    hosting(lambda progress: (take(100), arriving(kind="slow")(progress)))
    run_job(leases.claim_next(), time_limit=600)
    assert [at - leases.LEASE.total_seconds() for at in limits] == [600, 600, 500]
    assert saved == ["host"]
