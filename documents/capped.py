"""Runs a reader in another process, with limits on its memory and time.

A parser may be led to fill the memory, to run for hours or to abort, and Python can stop none of that from
inside. The process (`capped_process.py`) is a new program and no fork, so any thread may start it. It is kept
for the next file, since starting it costs as much as reading fifty essays.
"""

import atexit
import logging
import marshal
import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any, BinaryIO

from documents.errors import BadInput
from documents.limits import MAX_READING_BYTES, MAX_READING_SECONDS
from documents.problems import Cause, Unreadable

MOST_PROCESSES = 2  # for each process that reads files
PATIENCE = 8  # times the CPU seconds, by the clock: a busy machine is no fault of the file's
PLAIN_BYTES = 2**16  # no text this short is costly, whatever is in it
# Ended by being idle, or from outside, and so not by the file.
_NOT_THE_FILE = (0, -signal.SIGKILL, -signal.SIGTERM, -signal.SIGINT, -signal.SIGHUP)

logger = logging.getLogger(__name__)
is_inside = False  # set by the capped process, where one reader calls the next directly


class ReaderFault(Exception):
    """What a reader raised that it should not have, with its traceback."""


def run_capped(
    reader: Callable[..., Any],
    *arguments: Any,
    name: str,
    cause: Cause = Cause.TOO_COSTLY,
    scale: float = 1,
    room: float = 1,
) -> Any:
    """What `reader(*arguments)` returns, or a list of what it yields. Past a limit, `name` is unreadable.

    The reader is a module's own function that needs no Django, and takes and gives only built-in types.
    `scale` multiplies both limits, and `room` that on memory.
    """
    if is_inside:
        return reader(*arguments)
    seconds, memory = MAX_READING_SECONDS * scale, int(MAX_READING_BYTES * scale * room)
    request = reader.__module__, reader.__name__, arguments, seconds, memory
    try:
        outcome, value = _processes.ask(request, PATIENCE * seconds)
    except TimeoutError as error:
        raise Unreadable(name, Cause.BUSY) from error
    match outcome:
        case "done":
            return value
        case "unreadable":
            raise Unreadable(value[0], Cause[value[1]])
        case "bad input":
            raise BadInput(value)
        case "fault":
            logger.warning("A file's reader failed:\n%s", value)
            raise Unreadable(name, Cause.DAMAGED) from ReaderFault(value)
        case "cannot run":
            raise RuntimeError(f"The process that reads files cannot run: {value}")
    raise Unreadable(name, cause)


def read_capped(reader: Callable[..., Any], content: bytes | str, *more: Any, **limits: Any) -> Any:
    """`run_capped`, for a reader in plain Python: a short text needs no other process."""
    if len(content) <= PLAIN_BYTES and content[:2] != b"PK":
        return reader(content, *more)
    return run_capped(reader, content, *more, **limits)


def send(channel: socket.socket, message: object) -> None:
    data = marshal.dumps(message)  # type: ignore[arg-type]
    channel.sendall(len(data).to_bytes(8))
    channel.sendall(data)


def receive(stream: BinaryIO) -> Any:
    """Raises EOFError if the other end has gone."""
    return marshal.loads(stream.read(int.from_bytes(stream.read(8))))


class _Process:
    def __init__(self) -> None:
        self.channel, theirs = socket.socketpair()
        with theirs:
            self.program = subprocess.Popen(
                [sys.executable, "-P", "-m", "documents.capped_process"],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            )
        self.replies = self.channel.makefile("rb")
        self.is_fit = True
        threading.Thread(target=self.program.wait, daemon=True).start()  # it ends by itself when idle

    def ask(self, request: object, patience: float) -> tuple[str, Any]:
        self.is_fit, items = False, []
        self.channel.settimeout(patience)
        try:
            send(self.channel, request)
            while (reply := receive(self.replies))[0] == "item":
                items.append(reply[1])
        except (EOFError, ConnectionError):
            status = self.program.wait()
            return "ended" if status in _NOT_THE_FILE else "cannot run" if status == 1 else "stopped", status
        outcome, value, self.is_fit = reply
        return ("done", items) if outcome == "no more" else (outcome, value)

    def end(self) -> None:
        self.program.kill()
        self.program.wait()
        self.replies.close()
        self.channel.close()


class _Processes:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        """After a fork too, when they are the parent's."""
        self.places = threading.Semaphore(MOST_PROCESSES)
        self.idle: list[_Process] = []

    def ask(self, request: object, patience: float) -> tuple[str, Any]:
        if not self.places.acquire(timeout=patience):
            raise TimeoutError
        try:
            reply = self._ask(self._take_idle() or _Process(), request, patience)
            return self._ask(_Process(), request, patience) if reply[0] == "ended" else reply
        finally:
            self.places.release()

    def end_idle(self) -> None:
        while process := self._take_idle():
            process.end()

    def _take_idle(self) -> _Process | None:
        try:
            return self.idle.pop()
        except IndexError:
            return None

    def _ask(self, process: _Process, request: object, patience: float) -> tuple[str, Any]:
        try:
            return process.ask(request, patience)
        finally:
            if process.is_fit:
                self.idle.append(process)
            else:
                process.end()


_processes = _Processes()
os.register_at_fork(after_in_child=_processes.forget)
atexit.register(_processes.end_idle)
