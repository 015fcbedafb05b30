"""The rows that a request names, if `classroom.access` lets its user see them."""

from django.shortcuts import get_object_or_404

from accounts.roles import UserRequest
from classroom import access
from classroom.models import Work
from classroom.views import lookups
from essays.models import Prompt, Submission
from essays.prompts import ESSAY


def get_prompt(request: UserRequest, prompt_id: int) -> Prompt:
    return get_object_or_404(access.library(request.user, Prompt), pk=prompt_id)


def get_work(request: UserRequest, work_id: int) -> Work:
    return lookups.get_work(request, work_id, ESSAY)


def get_submission(request: UserRequest, submission_id: int) -> Submission:
    visible = Submission.objects.filter(work__in=access.works(request.user))
    return get_object_or_404(visible.select_related("version", "work__assignment__item"), pk=submission_id)
