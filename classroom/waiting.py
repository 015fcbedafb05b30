"""Holding a page's question until its job has ended, so that the page need not keep asking.

A view only says what its answer waits for. `draftlight.serving` holds the request outside any view or
transaction, and then asks the view again. Under another server the answer goes at once, and the page polls.
"""

import logging
import threading
import time
from dataclasses import dataclass

from django.db import connection
from django.http import JsonResponse

from accounts.roles import UserRequest
from jobs.models import Job

logger = logging.getLogger(__name__)

WAIT_PARAMETER = "wait"
LONGEST_HOLD_SECONDS = 10  # under the 15 after which a page gives up on a request
LOOK_EVERY_SECONDS = 0.03
WATCHER_STAYS_SECONDS = 2
MOST_FOR_ONE_USER = 2  # feedback and hints; a browser has six connections, and its saves need one


@dataclass(frozen=True)
class Awaited:
    kind: str
    target_id: int
    user_id: int


class StillWaiting(JsonResponse):
    """The answer while a job has not ended. It is held if the request asks for that."""

    def __init__(self, request: UserRequest, kind: str, target_id: int) -> None:
        super().__init__({"state": "waiting"})
        may_hold = request.method == "GET" and WAIT_PARAMETER in request.GET
        self.awaited = Awaited(kind, target_id, request.user.pk) if may_hold else None


class WaitingRoom:
    """One process's held requests. While there are any, one thread watches the database for them all."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._waiting: dict[threading.Event, Awaited] = {}
        self._change = threading.Condition()
        self._watcher: threading.Thread | None = None

    def wait(self, awaited: Awaited) -> bool:
        """Whether the job has ended. False at once if there is no place."""
        ended = threading.Event()
        with self._change:
            own = sum(one.user_id == awaited.user_id for one in self._waiting.values())
            if len(self._waiting) >= self._places or own >= MOST_FOR_ONE_USER:
                return False
            if self._watcher is None:
                self._watcher = threading.Thread(target=self._watch, name="waiting room", daemon=True)
                self._watcher.start()
            self._waiting[ended] = awaited
            self._change.notify()
        try:
            return ended.wait(LONGEST_HOLD_SECONDS)
        finally:
            with self._change:
                del self._waiting[ended]

    def _watch(self) -> None:
        while waiting := self._still_waiting():
            unfinished = _unfinished(list(waiting.values()))
            for ended, awaited in waiting.items():
                if (awaited.kind, awaited.target_id) not in unfinished:
                    ended.set()
            time.sleep(LOOK_EVERY_SECONDS)
        connection.close()

    def _still_waiting(self) -> dict[threading.Event, Awaited]:
        """Empty once nobody has come for a while, and then the watcher ends."""
        with self._change:
            if not self._change.wait_for(lambda: self._waiting, WATCHER_STAYS_SECONDS):
                self._watcher = None
            return dict(self._waiting)


def _unfinished(awaited: list[Awaited]) -> set[tuple[str, int]]:
    """Empty if the database does not answer, so that each request finds that out for itself."""
    jobs = Job.objects.filter(
        kind__in={one.kind for one in awaited}, target_id__in={one.target_id for one in awaited}
    )
    try:
        found = list(jobs.values_list("kind", "target_id", "state"))
    except Exception as error:  # the watcher must outlive any fault
        logger.warning("Waiting pages could not be looked after (%s).", type(error).__name__)
        connection.close()
        return set()
    return {(kind, pk) for kind, pk, state in found if state in (Job.State.QUEUED, Job.State.RUNNING)}
