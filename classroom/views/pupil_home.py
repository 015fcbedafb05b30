"""A pupil's first page: what is new, what is due and what has come back."""

from datetime import UTC, datetime

from django.http import HttpResponse
from django.shortcuts import render

from accounts.roles import UserRequest
from classroom.deadlines import deadline_of
from classroom.standings import Standing, Status, pupil_standings

NEVER = datetime.max.replace(tzinfo=UTC)


def pupil_home(request: UserRequest) -> HttpResponse:
    shown = [one for one in pupil_standings(request.user) if one.is_expected and one.status != Status.EXCUSED]
    to_do = sorted(filter(_awaits_pupil, shown), key=_urgency)
    deadlines = list(filter(None, map(deadline_of, to_do)))
    context = {
        "to_do": to_do,
        "done": [standing for standing in shown if not _awaits_pupil(standing)],
        "back": sum(map(_is_back, to_do)),
        "new": sum(one.status == Status.NOT_STARTED and not one.is_missing for one in to_do),
        "due_soon": sum(deadline.is_soon for deadline in deadlines),
        "past_due": sum(deadline.is_past for deadline in deadlines),
    }
    return render(request, "classroom/pupil_home.html", context)


def _awaits_pupil(standing: Standing) -> bool:
    if standing.work and standing.status == Status.RELEASED:
        return not standing.work.seen_at
    return standing.status not in (Status.HANDED_IN, Status.MARKED)


def _is_back(standing: Standing) -> bool:
    return bool(standing.work and standing.work.is_with_pupil)


def _urgency(standing: Standing) -> tuple[bool, datetime, bool, datetime]:
    """What the teacher has sent back comes first, then what is due soonest."""
    return (
        not _is_back(standing),
        standing.due_at or NEVER,
        standing.status != Status.WRITING,
        standing.assignment.opens_at,
    )
