"""The rows that a request names, if `classroom.access` lets its user see them."""

from django.shortcuts import get_object_or_404

from accounts.roles import UserRequest
from classroom import access
from classroom.models import Assignment, Work
from essays.models import Prompt, Submission
from essays.prompts import ESSAY


def get_prompt(request: UserRequest, prompt_id: int) -> Prompt:
    return get_object_or_404(access.library(request.user, Prompt), pk=prompt_id)


def get_assignment(request: UserRequest, assignment_id: int) -> Assignment:
    return get_object_or_404(access.assignments(request.user), pk=assignment_id, kind=ESSAY.name)


def get_work(request: UserRequest, work_id: int) -> Work:
    return get_object_or_404(access.works(request.user), pk=work_id, assignment__kind=ESSAY.name)


def get_submission(request: UserRequest, submission_id: int) -> Submission:
    visible = Submission.objects.filter(work__in=access.works(request.user))
    return get_object_or_404(visible.select_related("version", "work__assignment"), pk=submission_id)
