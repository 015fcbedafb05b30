from django.http import HttpResponse
from django.shortcuts import render

from accounts.links import invite
from accounts.models import Role, User
from accounts.roles import UserRequest, admin_only


@admin_only
def teachers(request: UserRequest) -> HttpResponse:
    link = request.build_absolute_uri(invite(Role.TEACHER)) if request.method == "POST" else None
    return render(
        request, "dashboard/teachers.html", {"staff": User.objects.exclude(role=Role.PUPIL), "link": link}
    )
