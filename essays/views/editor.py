"""What the editor's scripts call. They send and receive JSON."""

from collections.abc import Callable

from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.roles import UserRequest, pupil_only
from classroom.autosave import Edit
from classroom.drafts import Outcome
from classroom.models import Work
from classroom.views.saving import save_then
from essays import submissions
from essays.advice import next_step
from essays.background import SCORE_SUBMISSION, read_draft_soon
from essays.drafts import save_draft
from essays.feedback import feedback_for
from essays.models import Draft, Submission
from essays.prompts import ESSAY
from essays.views.lookups import get_submission
from jobs.queue import has_failed


@pupil_only
@require_POST
def save(request: UserRequest, work_id: int) -> HttpResponse:
    return _save_then(request, work_id, None)


@pupil_only
@require_POST
def check(request: UserRequest, work_id: int) -> HttpResponse:
    return _save_then(request, work_id, submissions.check)


@pupil_only
@require_POST
def hand_in(request: UserRequest, work_id: int) -> HttpResponse:
    return _save_then(request, work_id, submissions.hand_in)


def _save_then(
    request: UserRequest, work_id: int, submit: Callable[[Work], Submission] | None
) -> HttpResponse:
    feedback_url = (lambda work: reverse("essay_feedback", args=[submit(work).pk])) if submit else None
    return save_then(request, work_id, ESSAY, _save_and_read_soon, feedback_url)


def _save_and_read_soon(work: Work, edit: Edit) -> tuple[Outcome, Draft]:
    saved = save_draft(work, edit)
    read_draft_soon(work)
    return saved


@pupil_only
def feedback(request: UserRequest, submission_id: int) -> HttpResponse:
    return _feedback_reply(get_submission(request, submission_id))


@pupil_only
@require_POST
def object_to_highlight(request: UserRequest, submission_id: int, index: int) -> HttpResponse:
    submission = get_submission(request, submission_id)
    if submission.work.shows_feedback:
        submissions.object_to_highlight(submission, index, request.GET.get("at", ""))
    return _feedback_reply(submission)


def _feedback_reply(submission: Submission) -> JsonResponse:
    """Holds no score and no verdict: a pupil gets advice, never a mark."""
    if not submission.work.shows_feedback:
        return JsonResponse({"state": "held"})
    found = feedback_for(submission, for_pupil=True)
    if found is None:
        return JsonResponse(
            {"state": "failed" if has_failed(SCORE_SUBMISSION.name, submission.pk) else "waiting"}
        )
    context = {"feedback": found, "step": next_step(found), "submission": submission}
    return JsonResponse(
        {
            "state": "done",
            "checks_left": submissions.checks_left(submission.work),
            "text": submission.text,
            "highlights": [{"index": span.about.index, **span.as_json()} for span in found.topic_spans],
            "html": render_to_string("essays/parts/pupil_feedback.html", context),
        }
    )
