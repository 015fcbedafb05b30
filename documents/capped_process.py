"""The program that `capped.py` starts. It runs one reader after another, each within its limits."""

import os
import resource
import signal
import socket
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any

from documents import capped
from documents.errors import BadInput
from documents.problems import Unreadable

IDLE_SECONDS = 20  # then it gives its memory back
NICENESS = 5  # pupils' saves and checks go first
# After so much work in all it is replaced, so that what one file left in its memory never costs another.
WORN_OUT_SECONDS = 2.0
HAS_MEMORY_LIMIT = sys.platform == "linux"  # macOS takes the limit, and does not keep to it
_WATCH_SECONDS = 0.02

_most_bytes = sys.maxsize


def _limit(seconds: float, memory: int) -> None:
    global _most_bytes
    _most_bytes = memory
    signal.setitimer(signal.ITIMER_PROF, seconds)  # its signal ends the process, also inside native code
    if HAS_MEMORY_LIMIT:
        with suppress(ValueError):  # the machine has a lower one
            resource.setrlimit(resource.RLIMIT_DATA, (memory, resource.getrlimit(resource.RLIMIT_DATA)[1]))


def _watch_memory() -> None:
    """Late by a moment, and by as long as native code keeps other threads from running."""
    while resource.getrusage(resource.RUSAGE_SELF).ru_maxrss <= _most_bytes:  # in bytes, on macOS
        time.sleep(_WATCH_SECONDS)
    os.kill(os.getpid(), signal.SIGPROF)


def _answer(channel: socket.socket, module: str, function: str, arguments: Any) -> tuple[str, object]:
    try:
        value = getattr(import_module(module), function)(*arguments)
        if not isinstance(value, Iterator):
            return "done", value
        for item in value:  # one at a time, so that only the caller holds them all
            capped.send(channel, ("item", item))
        return "no more", None
    except Unreadable as error:
        return "unreadable", (error.name, error.cause.name)
    except BadInput as error:
        return "bad input", str(error)
    except MemoryError:
        raise
    except ImportError:
        return "cannot run", traceback.format_exc()
    except Exception as error:  # its message may quote a pupil's text, so only its type and place are kept
        return "fault", "".join([*traceback.format_tb(error.__traceback__), type(error).__name__])


def _serve(channel: socket.socket) -> None:
    requests = channel.makefile("rb")
    while True:
        channel.settimeout(IDLE_SECONDS)
        *call, seconds, memory = capped.receive(requests)
        channel.settimeout(None)
        _limit(seconds, memory)
        outcome = _answer(channel, *call)
        capped.send(channel, (*outcome, time.process_time() < WORN_OUT_SECONDS))
        del call, outcome
        _limit(0, sys.maxsize)


def main() -> None:
    capped.is_inside = True
    for number in (signal.SIGINT, signal.SIGPROF):
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.nice(NICENESS)
    os.dup2(sys.stdout.fileno(), sys.stderr.fileno())  # a parser's last words would fill the site's log
    if not HAS_MEMORY_LIMIT:
        threading.Thread(target=_watch_memory, daemon=True).start()
    try:
        _serve(socket.socket(fileno=sys.stdin.fileno()))
    except (EOFError, TimeoutError, ConnectionError):
        os._exit(0)
    except BaseException:  # out of memory, in one of the many ways in which that is said
        os._exit(2)


if __name__ == "__main__":
    main()
