"""The processes behind each part of the site."""

import socket

from django.conf import settings

from draftlight.launch.supervisor import Service

WEB_THREADS = 8
MANAGE = ["-m", "draftlight", "manage"]


def web(listener: socket.socket) -> list[Service]:
    command = (
        f"-m gunicorn draftlight.wsgi --bind fd://{listener.fileno()} --workers {settings.WEB_PROCESSES} "
        f"--threads {WEB_THREADS} --keep-alive 10 --graceful-timeout 3 "
        "--log-level warning --no-control-socket"
    )
    return [Service("web server", command.split(), keep_fds=[listener.fileno()])]


def workers() -> list[Service]:
    # Not Celery's own pool, which replaces no dead process while the broker is away.
    command = (
        "-m celery --quiet --app draftlight worker --pool solo "
        "--without-gossip --without-mingle --without-heartbeat"
    )
    scoring = [Service("worker", command.split()) for _ in range(settings.WORKER_PROCESSES)]
    return [*scoring, Service("worker for long jobs", [*MANAGE, "run_long_job"])]


def scheduler() -> list[Service]:
    return [Service("scheduler", [*MANAGE, "sweep_jobs"])]
