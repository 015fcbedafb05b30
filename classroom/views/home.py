from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import render

from accounts.roles import UserRequest
from classroom import access
from classroom.work import Standing, Status


def home(request: UserRequest) -> HttpResponse:
    return _pupil_home(request) if request.user.is_pupil else _teacher_home(request)


def _pupil_home(request: UserRequest) -> HttpResponse:
    works = {work.assignment_id: work for work in access.works(request.user)}
    standings = [
        Standing(task, request.user, works.get(task.pk)) for task in access.assignments(request.user)
    ]
    to_do = [standing for standing in standings if standing.status != Status.HANDED_IN]
    to_do.sort(key=lambda standing: (standing.status != Status.WRITING, standing.assignment.created_at))
    done = [standing for standing in standings if standing.status == Status.HANDED_IN]
    return render(request, "classroom/pupil_home.html", {"to_do": to_do, "done": done})


def _teacher_home(request: UserRequest) -> HttpResponse:
    classes = access.classes(request.user).annotate(
        pupil_count=Count("memberships", distinct=True), assignment_count=Count("assignments", distinct=True)
    )
    return render(request, "classroom/teacher_home.html", {"classes": classes.order_by("name")})
