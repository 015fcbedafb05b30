from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import render

from accounts.roles import UserRequest
from classroom import access
from classroom.views.pupil_home import pupil_home


def home(request: UserRequest) -> HttpResponse:
    return pupil_home(request) if request.user.is_pupil else _teacher_home(request)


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
