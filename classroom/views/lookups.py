"""The rows that a request names, if `classroom.access` lets its user see them."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.roles import UserRequest
from classroom import access
from classroom.models import Assignment, SchoolClass, Work
from classroom.standings import Standing, assignment_standings


def get_class(request: UserRequest, class_id: int) -> SchoolClass:
    return get_object_or_404(access.classes(request.user), pk=class_id)


def get_assignment(request: UserRequest, assignment_id: int, kind: str | None = None) -> Assignment:
    of_kind = {"item__kind": kind} if kind else {}
    return get_object_or_404(access.assignments(request.user), pk=assignment_id, **of_kind)


def get_work(request: UserRequest, work_id: int, kind: str | None = None) -> Work:
    work = access.find_work(request.user, work_id)
    if work is None or (kind and work.assignment.item.kind != kind):
        raise Http404
    return work


def get_standing(request: UserRequest, assignment_id: int, pupil_id: int) -> Standing:
    """For a teacher, who may also mark, excuse or extend work that the pupil has not begun."""
    for standing in assignment_standings(get_assignment(request, assignment_id)):
        if standing.pupil.pk == pupil_id:
            return standing
    raise Http404
