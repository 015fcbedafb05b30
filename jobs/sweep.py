from django.conf import settings

from jobs import leases
from jobs.queue import wake_worker


def sweep() -> None:
    """Requeues what a dead worker held, which needs no broker, and repeats any wake-up that was lost."""
    leases.release_expired()
    for _ in leases.due_jobs()[: settings.CELERY_WORKER_CONCURRENCY]:
        wake_worker()
