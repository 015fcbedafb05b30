"""The rows that a request names, if `classroom.access` lets its user see them."""

from django.db.models import Exists, OuterRef
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.roles import UserRequest
from classroom import access
from classroom.models import Work
from classroom.views import lookups
from essays.models import Prompt, Submission
from essays.prompts import ESSAY

_find_submission = access.finder(
    lambda visible, submission_id: Submission.objects.filter(
        Exists(visible.filter(pk=OuterRef("work"))), pk=submission_id
    ).select_related("version__analysis", "work__assignment__item")
)


def get_prompt(request: UserRequest, prompt_id: int) -> Prompt:
    return get_object_or_404(access.library(request.user, Prompt), pk=prompt_id)


def get_work(request: UserRequest, work_id: int) -> Work:
    return lookups.get_work(request, work_id, ESSAY)


def get_submission(request: UserRequest, submission_id: int) -> Submission:
    submission = _find_submission(request.user, submission_id)
    if submission is None:
        raise Http404
    return submission
