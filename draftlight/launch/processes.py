"""The processes behind each part of the site."""

import socket

from django.conf import settings

from draftlight.launch.supervisor import Service

MANAGE = ["-m", "draftlight", "manage"]


def web(listener: socket.socket) -> list[Service]:
    threads = settings.WEB_PLACES + settings.WEB_WAITING_PLACES
    command = (
        f"-m gunicorn draftlight.serving:site() --bind fd://{listener.fileno()} "
        f"--workers {settings.WEB_PROCESSES} --threads {threads} --keep-alive 10 --graceful-timeout 3 "
        "--log-level warning --no-control-socket"
    )
    return [Service("web server", command.split(), keep_fds=[listener.fileno()])]


def workers() -> list[Service]:
    # Not Celery's own pool, which replaces no dead process while the broker is away.
    # Django's checks, which the start has run, would import every page.
    command = (
        "-m celery --quiet --skip-checks --app draftlight worker --pool solo "
        "--without-gossip --without-mingle --without-heartbeat"
    )
    scoring = [Service("worker", command.split()) for _ in range(settings.WORKER_PROCESSES)]
    return [*scoring, Service("worker for long jobs", [*MANAGE, "run_long_job"])]


def scheduler() -> list[Service]:
    return [Service("scheduler", [*MANAGE, "sweep_jobs", "--skip-checks"])]
