"""The site as gunicorn runs it: a few requests work at a time, while many may wait for a result.

A request works in one of a few places, each with a connection to the database. One that waits for a job
(see `classroom.waiting`) gives up its place and keeps only its thread, of which there are enough for all
that may wait. So waiting pupils take nothing that a save needs.
"""

import gc
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from queue import SimpleQueue
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.urls import reverse

Application = Callable[[dict[str, Any], Callable[..., Any]], Any]

# A thread gives way at every query. With Python's 5 ms, a busy one would hold up the one with the write lock.
THREAD_SWITCH_SECONDS = 0.0002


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


class Site:
    def __init__(self, django: Application) -> None:
        from classroom.waiting import WaitingRoom  # its models need Django to be set up

        self._django = django
        self._places = Places(settings.WEB_PLACES)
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
            response = self._django(dict(environ), lambda *parts: head.extend(parts))
            ending.callback(response.close)
            if not getattr(response, "streaming", True):
                return head, [response.content], getattr(response, "awaited", None)
            response.close = ending.pop_all().close  # a download may read the database as it goes
            return head, response, None


def site() -> Site:
    from draftlight.wsgi import application

    reverse("sign_in")  # imports every view, or the first pupils would wait for that
    gc.freeze()  # what is loaded by now stays, so no collection need stop the process to look through it
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    return Site(application)
