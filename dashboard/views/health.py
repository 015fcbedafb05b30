from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.roles import UserRequest, admin_only
from dashboard import audit, health
from dashboard.adapting.learners import LEARNERS
from dashboard.backup import background as backups
from jobs.health import failed_jobs
from jobs.queue import retry
from jobs.versions import active_version


@admin_only
def overview(request: UserRequest) -> HttpResponse:
    context = {
        "tiles": health.tiles(),
        "failures": health.failures(),
        "failed_chores": health.failed_chores(),
        "in_use": [
            (one.purpose.label, one.name_of(active_version(one.purpose))) for one in LEARNERS.values()
        ],
        "backup": backups.last_backup(),
        "is_backing_up": backups.unfinished().exists(),
    }
    return render(request, "dashboard/health.html", context)


@admin_only
@require_POST
def retry_jobs(request: UserRequest) -> HttpResponse:
    """All of them, or those that failed like the one named."""
    jobs, like = failed_jobs(), request.POST.get("like", "")
    if like:
        example = jobs.filter(pk=like).first() if like.isdecimal() and len(like) < 19 else None
        jobs = health.failed_like(example) if example else jobs.none()
    with transaction.atomic():
        if count := jobs.count():
            retry(jobs)
            audit.record(audit.Act.RETRY, request.user)
    messages.success(request, f"Back in the queue: {count:,}." if count else "Those are retried already.")
    return redirect("dashboard")


@admin_only
@require_POST
def back_up(request: UserRequest) -> HttpResponse:
    backups.request_backup(request.user)
    return redirect("dashboard")
