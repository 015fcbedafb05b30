from datetime import UTC, datetime

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import render

from accounts.roles import UserRequest
from classroom import access
from classroom.standings import Standing, Status, pupil_standings

NEVER = datetime.max.replace(tzinfo=UTC)


def home(request: UserRequest) -> HttpResponse:
    return _pupil_home(request) if request.user.is_pupil else _teacher_home(request)


def _pupil_home(request: UserRequest) -> HttpResponse:
    shown = [one for one in pupil_standings(request.user) if one.is_expected and one.status != Status.EXCUSED]
    to_do = sorted(filter(_awaits_pupil, shown), key=_urgency)
    done = [standing for standing in shown if not _awaits_pupil(standing)]
    return render(request, "classroom/pupil_home.html", {"to_do": to_do, "done": done})


def _awaits_pupil(standing: Standing) -> bool:
    if standing.work and standing.status == Status.RELEASED:
        return not standing.work.seen_at
    return standing.status not in (Status.HANDED_IN, Status.MARKED)


def _urgency(standing: Standing) -> tuple[bool, datetime, bool, datetime]:
    """What the teacher has sent back comes first, then what is due soonest."""
    is_back = bool(standing.work and standing.work.is_with_pupil)
    return (
        not is_back,
        standing.due_at or NEVER,
        standing.status != Status.WRITING,
        standing.assignment.opens_at,
    )


def _teacher_home(request: UserRequest) -> HttpResponse:
    classes = list(access.classes(request.user).annotate(pupil_count=Count("memberships")).order_by("name"))
    queue = access.works(request.user).filter(
        handed_in_at__isnull=False, marked_at=None, returned_at=None, is_excused=False
    )
    to_mark = dict(queue.values_list("assignment__school_class").annotate(Count("id")))
    unread = access.concerns(request.user).filter(read_at=None).defer("text")
    context = {
        "classes": [(one, to_mark.get(one.pk, 0)) for one in classes if not one.archived_at],
        "to_read": list(dict.fromkeys(one.work for one in unread)),
        "archived": [one for one in classes if one.archived_at],
    }
    return render(request, "classroom/teacher_home.html", context)
