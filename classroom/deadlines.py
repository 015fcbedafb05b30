"""A pupil's own due time, as they would say it."""

from dataclasses import dataclass

from django.utils import timezone
from django.utils.formats import date_format

from classroom.standings import Standing, Status

_NEAR_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}


@dataclass(frozen=True)
class Deadline:
    words: str
    is_soon: bool  # today or tomorrow, and still to come
    is_past: bool


def deadline_of(standing: Standing) -> Deadline | None:
    """None unless the work is still owed: a revision has no due time."""
    if standing.due_at is None or not standing.is_expected:
        return None
    if standing.status not in (Status.NOT_STARTED, Status.WRITING):
        return None
    moment, is_past = timezone.localtime(standing.due_at), standing.is_missing
    near_day = _NEAR_DAYS.get((moment.date() - timezone.localdate()).days)
    words = f"{'Was due' if is_past else 'Due'} {near_day or date_format(moment, 'D j M')}, {moment:%H:%M}"
    return Deadline(words, is_soon=bool(near_day) and not is_past, is_past=is_past)
