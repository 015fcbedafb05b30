"""What the editor's scripts call. They send and receive JSON."""

import json
from collections.abc import Callable

from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.fields import storable
from accounts.roles import UserRequest, pupil_only
from classroom.errors import Refused
from classroom.models import Work
from essays import submissions
from essays.advice import next_step
from essays.background import SCORE_SUBMISSION
from essays.drafts import MAX_DRAFT_CHARS, Edit, save_draft
from essays.feedback import feedback_for
from essays.models import Submission
from essays.views.lookups import get_submission, get_work
from jobs.queue import has_failed

MAX_DELETED_TEXTS = 5
MAX_COUNTER = 2**31 - 1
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
    work, edit = get_work(request, work_id), _read_edit(request)
    if len(edit.text) > MAX_DRAFT_CHARS:
        error = f"This is too long to save: the most is {MAX_DRAFT_CHARS:,} characters. Make it shorter."
        return JsonResponse({"outcome": "too_long", "error": error}, status=413)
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


def _read_edit(request: UserRequest) -> Edit:
    try:
        sent = json.loads(request.body)
        deleted = sent.get("deleted_texts", [])[-MAX_DELETED_TEXTS:]
        return Edit(
            text=storable(sent["text"]),
            base_revision=int(sent["base_revision"]),
            editor=storable(sent.get("editor", ""))[:40],
            sequence=min(abs(int(sent.get("sequence", 0))), MAX_COUNTER),
            deleted_texts=tuple(storable(text)[:MAX_DRAFT_CHARS] for text in deleted),
        )
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise BadRequest("Expected JSON with text and base_revision.") from error


@pupil_only
def feedback(request: UserRequest, submission_id: int) -> HttpResponse:
    return _feedback_reply(get_submission(request, submission_id))


@pupil_only
@require_POST
def object_to_highlight(request: UserRequest, submission_id: int, index: int) -> HttpResponse:
    submission = get_submission(request, submission_id)
    submissions.object_to_highlight(submission, index)
    return _feedback_reply(submission)


def _feedback_reply(submission: Submission) -> JsonResponse:
    """Holds no score and no verdict: a pupil gets advice, never a mark."""
    found = feedback_for(submission)
    if found is None:
        return JsonResponse(
            {"state": "failed" if has_failed(SCORE_SUBMISSION.name, submission.pk) else "waiting"}
        )
    context = {"feedback": found, "step": next_step(found), "submission": submission}
    return JsonResponse(
        {
            "state": "done",
            "text": submission.text,
            "highlights": [
                {"index": one.index, "start": one.start, "end": one.end} for one in found.highlights
            ],
            "html": render_to_string("essays/parts/pupil_feedback.html", context),
        }
    )
