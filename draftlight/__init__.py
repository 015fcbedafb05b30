"""Settings, URLs, the Celery app and the `draftlight` command."""

from draftlight.celery import app as celery_app

__all__ = ["celery_app"]
