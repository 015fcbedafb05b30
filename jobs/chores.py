"""Things to do once a day, on whichever machine claims them first. An app registers its own when ready."""

import logging
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import Error, connection
from django.utils import timezone

from accounts.school import school_clocks
from jobs.models import ChoreState

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 60
NIGHT_HOUR = 2  # on the school's clocks; a server that is off then catches up when it starts
CLAIM = timedelta(hours=2)  # then a chore that failed, or whose machine died, is tried again


@dataclass(frozen=True)
class Chore:
    name: str
    run: Callable[[], object]  # must be safe to run again after it was cut short


CHORES: dict[str, Chore] = {}


def register(chore: Chore) -> None:
    CHORES[chore.name] = chore


def keep_doing_chores() -> None:
    while True:
        time.sleep(LOOK_EVERY_SECONDS)
        try:
            run_due_chores()
        except Error as error:
            logger.warning("The daily chores cannot use the database: %s", error)
        connection.close()


def run_due_chores() -> None:
    with school_clocks():
        for chore in CHORES.values():
            if _claim(chore):
                _run(chore)


def _claim(chore: Chore) -> bool:
    state, _ = ChoreState.objects.get_or_create(name=chore.name)
    now = timezone.now()
    due = ChoreState.objects.filter(pk=state.pk, due_at__lte=now)
    return state.due_at <= now and bool(due.update(due_at=now + CLAIM))


def _run(chore: Chore) -> None:
    state = ChoreState.objects.filter(name=chore.name)
    try:
        chore.run()
    except Exception as error:  # its message may quote a pupil's text, so only its type and place are kept
        cause = type(error).__name__
        logger.error(
            "%s failed: %s\n%s", chore.name, cause, "".join(traceback.format_tb(error.__traceback__))
        )
        state.update(error=cause)
    else:
        state.update(due_at=_next_night(), done_at=timezone.now(), error="")


def _next_night() -> datetime:
    now = timezone.localtime()
    night = now.replace(hour=NIGHT_HOUR, minute=0, second=0, microsecond=0)
    return night if night > now else night + timedelta(days=1)
