"""What a start does: claim the port, fetch models, migrate, say where the site is, and run it."""

import os
import socket
import subprocess
import sys
from collections.abc import Collection

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from draftlight.launch import database, network, processes
from draftlight.launch.supervisor import supervise

PARTS = ("web", "worker", "scheduler")
# Or glibc would keep freed memory for each thread, and the buffers of a class's password hashes for good.
ALLOCATOR_SETTINGS = {"MALLOC_ARENA_MAX": 2, "MALLOC_MMAP_THRESHOLD_": 2**23, "MALLOC_TRIM_THRESHOLD_": 2**24}
PLAIN_HTTP_WARNING = (
    "Warning: this is plain HTTP, so others on the same network could read passwords and writing.\n"
    "Use it on a network that you trust, or put HTTPS in front (docs/operations.md)."
)
WSL_ADVICE = (
    "Under WSL, other devices reach these only if networking is mirrored. Put networkingMode=mirrored\n"
    "under [wsl2] in .wslconfig, in your Windows user folder; run `wsl --shutdown`; and let the port\n"
    "through Windows' firewall."
)


def serve(parts: Collection[str], host: str, port: int, *, demo: bool) -> None:
    is_whole = set(parts) == set(PARTS)
    listener = network.listen(host, port) if "web" in parts else None
    if listener and listener.getsockname()[0] not in ("127.0.0.1", "::1"):
        os.environ.setdefault("DRAFTLIGHT_ALLOWED_HOSTS", "*")  # devices may use any name for this computer
        for url in network.site_urls(listener)[1:2]:
            os.environ.setdefault("DRAFTLIGHT_CLASSROOM_URL", url)  # for cards that are printed here
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(name, "1")  # each worker process has one core
    for name, value in ALLOCATOR_SETTINGS.items():
        os.environ.setdefault(name, str(value))
    django.setup()
    if not is_whole:
        _require_shared_key()
    with database.in_use():
        _run(parts, listener, is_whole=is_whole, demo=demo)


def _run(parts: Collection[str], listener: socket.socket | None, *, is_whole: bool, demo: bool) -> None:
    database.migrate()
    database.warn_if_redis_is_down()
    if "worker" in parts and _python("-m", "scoring.downloads.catalogue"):
        sys.exit(1)
    if demo:
        _python(*processes.MANAGE, "create_demo")
    lines = _addresses(listener) + _first_admin(listener, show_link=is_whole) if listener else []
    if os.geteuid() == 0:
        lines += ["", "Warning: this runs as root. For a school, give Draftlight an account of its own."]
    if is_whole:
        lines += ["", f"Data is kept in {settings.DATA_DIR}. Ctrl-C stops the site.", ""]
    else:
        lines += [f"Running the {' and '.join(parts)} processes. Ctrl-C stops them."]
    print("\n".join(lines), flush=True)
    connection.close()
    supervise(
        (processes.web(listener) if listener else [])
        + (processes.workers() if "worker" in parts else [])
        + (processes.scheduler() if "scheduler" in parts else [])
    )


def _python(*arguments: str) -> int:
    """In a process of its own, which gives the memory back."""
    return subprocess.run([sys.executable, "-P", *arguments], check=False).returncode


def _require_shared_key() -> None:
    if connection.vendor != "sqlite" and not os.environ.get("DRAFTLIGHT_SECRET_KEY"):
        raise ImproperlyConfigured(
            "Set DRAFTLIGHT_SECRET_KEY to the same value on every machine, or they will refuse each other's "
            "sign-ins. `openssl rand -hex 32` makes one."
        )


def _addresses(listener: socket.socket) -> list[str]:
    here, *elsewhere = network.site_urls(listener)
    lines = ["", f"Draftlight is at {here}"]
    lines += [f"On the classroom's other devices, open {url}" for url in elsewhere]
    if elsewhere and os.environ.get("WSL_DISTRO_NAME"):
        lines += [WSL_ADVICE]
    if not network.is_loopback(listener) and not settings.BEHIND_HTTPS:
        lines += ["", PLAIN_HTTP_WARNING]
    return lines


def _first_admin(listener: socket.socket, *, show_link: bool) -> list[str]:
    """A part's output is a log, and each web machine's link would cancel the one before."""
    from accounts.links import first_admin_link
    from accounts.models import Role, User

    if not show_link:
        has_admin = User.objects.filter(role=Role.ADMIN).exists()
        return [] if has_admin else ["There is no admin yet. Run: draftlight manage first_admin"]
    link, here = first_admin_link(), network.site_urls(listener)[0]
    return ["", "Create the admin account with this link. It works once:", f"  {here}{link}"] if link else []
