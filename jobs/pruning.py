"""Clears away rows that nobody needs any more."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import receipts
from jobs.models import Heartbeat, Job
from jobs.versions import clear_abandoned

DONE_JOBS_KEPT = timedelta(days=30)  # failed ones stay, since pages offer to retry them


def prune() -> None:
    now = timezone.now()
    Job.objects.filter(state=Job.State.DONE, finished_at__lt=now - DONE_JOBS_KEPT).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    receipts.prune()
    Heartbeat.objects.filter(seen_at__lt=now - timedelta(days=1)).delete()
    clear_abandoned()
