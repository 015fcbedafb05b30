from django.http import HttpResponse
from django.shortcuts import render

from accounts.roles import UserRequest, teacher_only
from classroom import access
from classroom.kinds import KINDS
from classroom.models import LibraryItem


@teacher_only
def library(request: UserRequest) -> HttpResponse:
    context = {"items": access.library(request.user, LibraryItem), "kinds": KINDS.values()}
    return render(request, "classroom/library.html", context)
