from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from dashboard import health
from dashboard.models import AuditEntry, Backup
from essays import submissions
from jobs.models import ChoreState, Heartbeat, Job, Priority
from jobs.runner import run_due_jobs
from tests.actions import checked
from tests.texts import DRIFTING_ESSAY


def tile(title):
    return next(one for one in health.tiles() if one.title == title)


def failed_job(target_id, cause):
    fields = {"priority": Priority.BULK, "state": Job.State.FAILED, "finished_at": timezone.now()}
    return Job.objects.create(kind="essays.score_submission", target_id=target_id, error=cause, **fields)


def test_no_worker_a_long_wait_and_an_old_backup_each_say_what_to_do(school):
    assert "no feedback" in tile("Workers").advice
    assert not tile("Waiting jobs").advice
    Job.objects.update(created_at=timezone.now() - timedelta(minutes=25))
    assert tile("Waiting jobs").detail == "the oldest for 25 min"
    assert "add a worker" in tile("Waiting jobs").advice
    Backup.objects.create(made_at=timezone.now() - timedelta(days=3))
    assert "did not run" in tile("Last backup").advice
    Backup.objects.create(made_at=timezone.now() - timedelta(hours=3))
    assert not tile("Last backup").advice


def test_the_page_names_the_model_behind_feedback_and_a_failed_chore(school, client_for):
    version = checked(school.work, DRIFTING_ESSAY).latest_result().model_version
    ChoreState.objects.create(name="dashboard.nightly_backup", error="OSError")
    page = client_for(school.admin).get("/admin/").text
    assert version in page
    assert "“Nightly backup” failed (OSError)" in page
    assert "95% within" in page


def test_failures_are_grouped_by_cause_and_retried_by_cause(school, client_for):
    first, _, other = (
        failed_job(901, "MemoryError"),
        failed_job(902, "MemoryError"),
        failed_job(903, "Timeout"),
    )
    admin = client_for(school.admin)
    assert {(one["error"], one["count"]) for one in health.failures()} == {("MemoryError", 2), ("Timeout", 1)}
    assert "queue: 2." in admin.post("/admin/retry/", {"like": first.pk}, follow=True).text
    assert list(Job.objects.filter(state=Job.State.FAILED)) == [other]
    for stale in (first.pk, "x", "9" * 30):
        assert "retried already" in admin.post("/admin/retry/", {"like": stale}, follow=True).text
    admin.post("/admin/retry/")
    assert not health.failures()
    assert AuditEntry.objects.filter(act="retry", actor=school.admin).count() == 2


def test_the_charts_count_use_and_overruled_essays(school, client_for):
    submission = checked(school.work, DRIFTING_ESSAY)
    submissions.correct_highlight(submission, 3, school.teacher, is_off_topic=False)
    run_due_jobs()
    charts = client_for(school.admin).get("/admin/use/").context["charts"]
    figures = {chart.key: [bar.figure for bar in chart.bars] for chart in charts}
    assert figures == {
        "essays": ["1"],
        "paraphrases": [],
        "essays-overruled": ["1 of 1"],
        "paraphrases-overruled": [],
    }


def test_a_stopped_worker_for_long_jobs_is_reported(school, client_for):
    def page(*roles):
        Heartbeat.objects.all().delete()
        for pid, role in enumerate(roles):
            Heartbeat.objects.create(role=role, host="here", pid=pid, seen_at=timezone.now())
        return client_for(school.admin).get(reverse("dashboard")).text

    assert "worker for long jobs has stopped" in page("worker", "scheduler")
    assert "worker for long jobs has stopped" not in page("worker", "scheduler", "long_jobs")
