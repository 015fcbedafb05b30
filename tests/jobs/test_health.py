from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.utils import timezone

from jobs import heartbeats
from jobs.chores import CHORES
from jobs.health import Health, failed_jobs, health
from jobs.models import Heartbeat, Job, Priority


def ago(**span):
    return timezone.now() - timedelta(**span)


def add_job(state, priority=Priority.WAITING_USER, **fields):
    return Job.objects.create(
        kind="note", target_id=Job.objects.count(), state=state, priority=priority, **fields
    )


def test_a_new_site_has_nothing_to_report(db):
    assert health() == Health(0, False, 0, None, None, None, 0)


def test_the_queue_and_the_time_to_feedback(db):
    now = timezone.now()
    for seconds in range(1, 21):
        add_job("done", created_at=now - timedelta(seconds=seconds), finished_at=now)
    add_job("done", Priority.BULK, created_at=ago(hours=1), finished_at=now)
    add_job("done", created_at=ago(days=3), finished_at=ago(days=2))
    add_job("queued", created_at=ago(minutes=5))
    add_job("queued")
    failed = add_job("failed", finished_at=now)
    found = health()
    assert (found.median_feedback.seconds, found.p95_feedback.seconds) == (10, 19)
    assert (found.queue_depth, found.oldest_wait.seconds // 60, found.failed_count) == (2, 5, 1)
    assert list(failed_jobs()) == [failed]


def test_a_worker_counts_until_it_falls_silent(db):
    for _ in range(2):
        heartbeats.beat(Heartbeat.Role.WORKER)
    assert (health().live_workers, health().has_scheduler) == (1, False)
    call_command("check_alive", "worker")
    Heartbeat.objects.update(seen_at=ago(minutes=5))
    assert health().live_workers == 0
    with pytest.raises(CommandError, match="No worker is alive"):
        call_command("check_alive", "worker")


def test_pruning_keeps_what_is_recent_failed_or_waiting(db):
    kept = {
        add_job("done", finished_at=ago(days=1)),
        add_job("failed", finished_at=ago(days=90)),
        add_job("queued", created_at=ago(days=90)),
    }
    add_job("done", finished_at=ago(days=90))
    Session.objects.create(session_key="ended", expire_date=ago(hours=1))
    current = Session.objects.create(session_key="current", expire_date=ago(hours=-1))
    CHORES["jobs.prune"].run()
    assert set(Job.objects.all()) == kept
    assert list(Session.objects.all()) == [current]
