"""What a teacher can do about an essay's highlights."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.roles import UserRequest, teacher_only
from classroom.views.marking import add_typed_comment, marking_url
from essays import submissions
from essays.models import Submission
from essays.views.lookups import get_submission


@teacher_only
@require_POST
def correct_highlight(request: UserRequest, submission_id: int, index: int) -> HttpResponse:
    submission = get_submission(request, submission_id)
    sent, offsets = request.POST, request.GET.get("at", "")
    with transaction.atomic():
        is_off_topic = sent.get("label") == "off"
        submissions.correct_highlight(
            submission, index, request.user, is_off_topic=is_off_topic, offsets=offsets
        )
        add_typed_comment(request, submission.work)
    return _back_to(submission)


@teacher_only
@require_POST
def rescore(request: UserRequest, submission_id: int) -> HttpResponse:
    submission = get_submission(request, submission_id)
    submissions.rescore_if_failed(submission)
    return _back_to(submission)


def _back_to(submission: Submission) -> HttpResponse:
    return redirect(f"{marking_url(submission.work)}?draft={submission.pk}")
