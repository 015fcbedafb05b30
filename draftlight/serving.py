"""The site as gunicorn runs it: a few requests work at a time, while many may wait for a result.

A request works in one of a few places, each with a connection to the database. One that waits for a job
(see `classroom.waiting`) gives up its place and keeps only its thread, of which there are enough for all
that may wait. So waiting pupils take nothing that a save needs.
"""

import gc
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from queue import SimpleQueue
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.urls import reverse

Application = Callable[[dict[str, Any], Callable[..., Any]], Any]

# The thread with the write lock gives way some thirty times, and gets back from a busy one only after the
# interval. Among autosaves alone, though, the short one costs a quarter more processor time.
USUAL_SWITCH_SECONDS, SHORT_SWITCH_SECONDS = 0.005, 0.0002
BRIEF_LENGTH_DIGITS = 5  # a body under 100,000 bytes


class Places:
    def __init__(self, count: int) -> None:
        self._tickets: SimpleQueue[None] = SimpleQueue()
        self._idle = [connections.create_connection(DEFAULT_DB_ALIAS) for _ in range(count)]
        for connection in self._idle:
            connection.inc_thread_sharing()
            self._tickets.put(None)

    def take(self) -> None:
        """The connection that was used last has the warmest caches, and a quiet site opens no other."""
        self._tickets.get()
        connections[DEFAULT_DB_ALIAS] = self._idle.pop()

    def leave(self) -> None:
        self._idle.append(connections[DEFAULT_DB_ALIAS])
        del connections[DEFAULT_DB_ALIAS]
        self._tickets.put(None)


class Switching:
    """Inside it, a request that may compute for long cannot keep the processor from the others."""

    def __init__(self) -> None:
        self._inside = 0
        self._counting = threading.Lock()

    def __enter__(self) -> None:
        self._count(1)

    def __exit__(self, *error: object) -> None:
        self._count(-1)

    def _count(self, change: int) -> None:
        with self._counting:
            self._inside += change
            sys.setswitchinterval(SHORT_SWITCH_SECONDS if self._inside else USUAL_SWITCH_SECONDS)


def _is_brief(environ: dict[str, Any]) -> bool:
    """An editor's save or question, as against a page, a report or an upload."""
    is_from_script = "HTTP_X_DRAFTLIGHT_USER" in environ and "HTTP_HX_REQUEST" not in environ
    return is_from_script and len(environ.get("CONTENT_LENGTH", "")) <= BRIEF_LENGTH_DIGITS


class Site:
    def __init__(self, django: Application) -> None:
        from classroom.waiting import WaitingRoom  # its models need Django to be set up

        self._django = django
        self._places = Places(settings.WEB_PLACES)
        self._switching = Switching()
        self._room = WaitingRoom(settings.WEB_WAITING_PLACES)

    def __call__(self, environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        head, body, awaited = self._answer(environ)
        if awaited and self._room.wait(awaited):
            head, body, _ = self._answer(environ)  # from the start, since they may have signed out meanwhile
        start_response(*head)
        return body

    def _answer(self, environ: dict[str, Any]) -> tuple[list[Any], Iterable[bytes], Any]:
        head: list[Any] = []
        with ExitStack() as ending:
            self._places.take()
            ending.callback(self._places.leave)
            if not _is_brief(environ):
                ending.enter_context(self._switching)
            response = self._django(dict(environ), lambda *parts: head.extend(parts))
            ending.callback(response.close)
            if not getattr(response, "streaming", True):
                return head, [response.content], getattr(response, "awaited", None)
            response.close = ending.pop_all().close  # a download may read the database as it goes
            return head, response, None


def site() -> Site:
    from draftlight.wsgi import application
    from scoring import word_forms

    reverse("sign_in")  # imports every view, or the first pupils would wait for that
    word_forms("write")  # loads the word list, as each thread of the first class to check otherwise would
    gc.freeze()  # what is loaded by now stays, so no collection need stop the process to look through it
    return Site(application)
