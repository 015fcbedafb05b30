from collections import Counter

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import render

from accounts.roles import UserRequest
from classroom import access
from classroom.today import today
from classroom.views.pupil_home import pupil_home


def home(request: UserRequest) -> HttpResponse:
    return pupil_home(request) if request.user.is_pupil else _teacher_home(request)


def _teacher_home(request: UserRequest) -> HttpResponse:
    classes = list(access.classes(request.user).annotate(pupil_count=Count("memberships")).order_by("name"))
    needs = today(request.user)
    to_mark: Counter[int] = Counter()
    for pile in needs.to_mark:
        to_mark[pile.assignment.school_class_id] += pile.count
    context = {
        "classes": [(one, to_mark[one.pk]) for one in classes if not one.archived_at],
        "to_read": needs.to_read,
        "today": needs,
        "archived": [one for one in classes if one.archived_at],
    }
    return render(request, "classroom/teacher_home.html", context)
