"""Keeps the site's processes running, and ends all of them together."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

RESTART_GAP_SECONDS = 3  # so a process that dies at once does not spin
STOP_GRACE_SECONDS = 6
PR_SET_PDEATHSIG = 1


def _end_with_parent() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


@dataclass
class Service:
    name: str
    python_arguments: Sequence[str]
    keep_fds: Sequence[int] = ()
    process: subprocess.Popen[bytes] = field(init=False)
    started_at: float = field(init=False)

    def start(self) -> None:
        self.started_at = time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, "-P", *self.python_arguments],
            stdin=subprocess.DEVNULL,
            pass_fds=self.keep_fds,
            process_group=0,
            preexec_fn=_end_with_parent,
        )

    def kill(self) -> None:
        """Ends its children too, which would outlive a crashed parent."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


def supervise(services: Sequence[Service]) -> None:
    """Runs until Ctrl-C, SIGTERM or a closed terminal."""
    received: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup ignores it
            signal.signal(number, lambda number, _frame: received.append(number))
    for service in services:
        service.start()
    try:
        while not received:
            for service in services:
                _restart_if_dead(service)
            time.sleep(0.2)
    finally:
        _stop(services)


def _restart_if_dead(service: Service) -> None:
    if service.process.poll() is not None and time.monotonic() - service.started_at > RESTART_GAP_SECONDS:
        if service.process.returncode:  # the worker for long jobs ends after each
            with suppress(OSError):  # the log may be on a full disk
                print(f"The {service.name} stopped; starting it again.", file=sys.stderr, flush=True)
        service.kill()
        service.start()


def _stop(services: Sequence[Service]) -> None:
    for service in services:
        service.process.terminate()
    deadline = time.monotonic() + STOP_GRACE_SECONDS
    for service in services:
        with suppress(subprocess.TimeoutExpired):
            service.process.wait(max(0, deadline - time.monotonic()))
        service.kill()
