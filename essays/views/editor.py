"""What the editor's scripts call. They send and receive JSON."""

from collections.abc import Callable

from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.roles import UserRequest, pupil_only
from classroom.autosave import MAX_DRAFT_CHARS, read_edit, too_long_reply
from classroom.errors import Refused
from classroom.models import Work
from essays import submissions
from essays.advice import next_step
from essays.background import SCORE_SUBMISSION
from essays.drafts import save_draft
from essays.feedback import feedback_for
from essays.models import Submission
from essays.views.lookups import get_submission, get_work
from jobs.queue import has_failed

CLOSED = "This is handed in already. Your new words are kept: ask your teacher if you want to use them."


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
    """One request saves and submits, so what is submitted is exactly what the pupil saw."""
    work, edit = get_work(request, work_id), read_edit(request)
    if len(edit.text) > MAX_DRAFT_CHARS:
        return too_long_reply()
    with transaction.atomic():
        outcome, draft = save_draft(work, edit)
        reply: dict[str, object] = {"outcome": outcome, "revision": draft.revision}
        if outcome == "conflict":
            return JsonResponse(reply | {"text": draft.text}, status=409)
        if outcome == "closed":
            return JsonResponse(reply | {"error": CLOSED}, status=409)
        try:
            if submit:
                reply["feedback_url"] = reverse("essay_feedback", args=[submit(work).pk])
        except Refused as refusal:
            return JsonResponse(reply | {"error": str(refusal)}, status=422)
    return JsonResponse(reply)


@pupil_only
def feedback(request: UserRequest, submission_id: int) -> HttpResponse:
    return _feedback_reply(get_submission(request, submission_id))


@pupil_only
@require_POST
def object_to_highlight(request: UserRequest, submission_id: int, index: int) -> HttpResponse:
    submission = get_submission(request, submission_id)
    if submission.work.shows_feedback:
        submissions.object_to_highlight(submission, index)
    return _feedback_reply(submission)


def _feedback_reply(submission: Submission) -> JsonResponse:
    """Holds no score and no verdict: a pupil gets advice, never a mark."""
    if not submission.work.shows_feedback:
        return JsonResponse({"state": "held"})
    found = feedback_for(submission)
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
            "highlights": [
                {"index": one.index, "start": one.start, "end": one.end} for one in found.highlights
            ],
            "html": render_to_string("essays/parts/pupil_feedback.html", context),
        }
    )
