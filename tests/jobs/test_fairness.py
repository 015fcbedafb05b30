import threading
from collections import Counter
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from jobs import leases
from jobs.fairness import note_time_taken
from jobs.health import health
from jobs.kinds import KINDS, JobKind
from jobs.models import LONG_TEXT_CHARS, Job, Priority
from jobs.queue import Owner, enqueue, enqueue_many, enqueue_soon
from jobs.runner import run_due_jobs
from tests.actions import at_once

ANN, BEN, CEM = Owner(1, class_id=1), Owner(2, class_id=1), Owner(3, class_id=1)


def send(owner, *targets, priority=Priority.WAITING_USER, size=0, kind="note"):
    for target in targets:
        enqueue(kind, target, priority, owner, size)


def test_a_backlog_waits_for_every_first_job_and_takes_turns_with_other_backlogs(saved):
    send(ANN, 10, 11, 12, 13)
    send(BEN, 20, 21, priority=Priority.HANDED_IN)
    send(CEM, 30, size=LONG_TEXT_CHARS + 1)
    run_due_jobs()
    assert saved == [10, 20, 30, 11, 21, 12, 13]


@pytest.mark.parametrize(
    ("flood", "other"),
    [(Priority.WAITING_USER,) * 2, (Priority.WAITING_USER, Priority.HANDED_IN), (Priority.BULK,) * 2],
)
def test_classes_take_turns(saved, flood, other):
    for pupil in range(10, 14):
        send(Owner(pupil, class_id=1), pupil, priority=flood)
    for pupil in (20, 21):
        send(Owner(pupil, class_id=2), pupil, priority=other)
    run_due_jobs()
    assert saved == [10, 20, 11, 21, 12, 13]


def test_bulk_work_and_reading_ahead_get_half_of_the_time_each(saved):
    enqueue_many("bulk", list(range(9)), Priority.BULK)
    enqueue_many("ahead", list(range(9)), Priority.READ_AHEAD)
    for _ in range(10):
        saved.append((job := leases.claim_next()).kind)
        note_time_taken(job, {"bulk": 1, "ahead": 0.25}[job.kind])
    assert saved == ["bulk", "ahead", "ahead", "ahead", "ahead"] * 2


def test_one_pupil_never_holds_two_workers_with_a_backlog(saved):
    send(ANN, 10, 11)
    enqueue_many("note", [99], Priority.BULK)
    first = leases.claim_next()
    assert [first.target_id, leases.claim_next().target_id, leases.claim_next()] == [10, 99, None]
    leases.finish(first, lambda: None)
    assert leases.claim_next().target_id == 11


def test_nor_when_workers_compete(transactional_db, saved, monkeypatch):
    running, most, lock = Counter(), Counter(), threading.Lock()

    def count(target, _progress):
        with lock:
            running[target // 100] += 1
            most[running[target // 100]] += 1
        Job.objects.count()  # which lets other threads in
        with lock:
            running[target // 100] -= 1
        return lambda: saved.append(target)

    monkeypatch.setitem(KINDS, "count", JobKind("count", count))
    for pupil in (1, 2, 3):
        send(Owner(pupil, class_id=pupil % 2), *range(100 * pupil, 100 * pupil + 10), kind="count")
    at_once(lambda _: run_due_jobs(), 6)
    assert most == {1: 30}
    assert len(saved) == len(set(saved)) == 30


def test_a_job_that_is_put_off_is_queued_once_in_one_statement(saved):
    def ask():
        enqueue_soon("note", 1, timedelta(0), Priority.READ_AHEAD)

    with CaptureQueriesContext(connection) as queries:
        ask()
    assert len(queries) == 1
    due_at = Job.objects.get().due_at
    ask()
    assert Job.objects.get().due_at == due_at
    assert health().queue_depth == 0

    outdated = leases.claim_next(is_long=False)
    enqueue_soon("note", 2, timedelta(0), Priority.READ_AHEAD)
    enqueue_soon("note", 3, timedelta(hours=1))
    ask()
    leases.finish(outdated, lambda: saved.append("outdated"))
    run_due_jobs()
    assert saved == [2, 1]
    assert health().median_feedback is None
    ask()
    run_due_jobs()
    assert saved == [2, 1, 1]
