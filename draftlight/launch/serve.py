"""What a start does: claim the port, fetch models, migrate, say where the site is, and run it."""

import os
import socket
import subprocess
import sys

import django
from django.conf import settings
from django.core.management import call_command

from draftlight.launch import network
from draftlight.launch.supervisor import Service, supervise

WEB_THREADS = 8
PLAIN_HTTP_WARNING = (
    "Warning: this is plain HTTP, so others on the same network could read passwords and writing.\n"
    "Use it on a network that you trust, or put HTTPS in front (docs/settings.md)."
)


def serve(host: str, port: int, *, demo: bool) -> None:
    listener = network.listen(host, port)
    if listener.getsockname()[0] not in ("127.0.0.1", "::1"):
        os.environ.setdefault("DRAFTLIGHT_ALLOWED_HOSTS", "*")  # devices may use any name for this computer
    django.setup()
    # In a process of its own, which gives the memory back.
    if subprocess.run([sys.executable, "-P", "-m", "scoring.downloads.catalogue"], check=False).returncode:
        sys.exit(1)
    call_command("migrate", verbosity=0)
    if demo:
        subprocess.run([sys.executable, "-P", "-m", "draftlight", "manage", "create_demo"], check=False)
    print(_welcome(listener), flush=True)
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(name, "1")  # each worker process has one core
    supervise(_services(listener))


def _welcome(listener: socket.socket) -> str:
    from accounts.links import first_admin_link

    here, *elsewhere = network.site_urls(listener)
    lines = ["", f"Draftlight is at {here}"]
    lines += [f"On the classroom's other devices, open {url}" for url in elsewhere]
    if not network.is_loopback(listener) and not settings.BEHIND_HTTPS:
        lines += ["", PLAIN_HTTP_WARNING]
    if link := first_admin_link():
        lines += ["", "Create the admin account with this link. It works once:", f"  {here}{link}"]
    return "\n".join([*lines, "", f"Data is kept in {settings.DATA_DIR}. Ctrl-C stops the site.", ""])


def _services(listener: socket.socket) -> list[Service]:
    web = (
        f"-m gunicorn draftlight.wsgi --bind fd://{listener.fileno()} --workers {settings.WEB_PROCESSES} "
        f"--threads {WEB_THREADS} --graceful-timeout 3 --log-level warning --no-control-socket"
    )
    worker = "-m celery --quiet --app draftlight worker --without-gossip --without-mingle --without-heartbeat"
    return [
        Service("web server", web.split(), keep_fds=[listener.fileno()]),
        Service("worker", worker.split()),
        Service("sweep", ["-m", "draftlight", "manage", "sweep_jobs"]),
    ]
