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
from classroom.waiting import StillWaiting
from essays import drafts, submissions
from essays.advice import next_step
from essays.background import FIND_HINTS, SCORE_SUBMISSION, draft_changed, read_draft_soon
from essays.feedback import Feedback, feedback_for
from essays.hints import AT_A_TIME, hints_for, ignore_hint, offers_hints
from essays.models import Draft, Plan, Submission
from essays.praise import praise_for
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
    outcome, draft, before = drafts.replace_draft(work, edit)
    if draft.text != before:
        draft_changed(work, before, draft.text)
    elif edit.deleted_texts or edit.text != draft.text:  # words that went straight into the versions
        read_draft_soon(work)
    return outcome, draft


@pupil_only
@require_POST
def save_plan(request: UserRequest, work_id: int) -> HttpResponse:
    return save_then(request, work_id, ESSAY, _save_plan_and_read_soon)


def _save_plan_and_read_soon(work: Work, edit: Edit) -> tuple[Outcome, Plan]:
    saved = drafts.save_plan(work, edit)
    read_draft_soon(work)
    return saved


@pupil_only
def feedback(request: UserRequest, submission_id: int) -> HttpResponse:
    return _feedback_reply(request, get_submission(request, submission_id))


@pupil_only
@require_POST
def object_to_highlight(request: UserRequest, submission_id: int, index: int) -> HttpResponse:
    submission = get_submission(request, submission_id)
    if submission.work.shows_feedback:
        submissions.object_to_highlight(submission, index, request.GET.get("at", ""))
    return _feedback_reply(request, submission)


def _feedback_reply(request: UserRequest, submission: Submission) -> JsonResponse:
    """Holds no score and no verdict: a pupil gets advice, never a mark."""
    if not submission.work.shows_feedback:
        return JsonResponse({"state": "held"})
    found = feedback_for(submission, for_pupil=True)
    if found is None:
        if has_failed(SCORE_SUBMISSION.name, submission.pk):
            return JsonResponse({"state": "failed"})
        return StillWaiting(request, SCORE_SUBMISSION.name, submission.pk)
    step, praise = next_step(found), praise_for(submission, found)
    context = {"feedback": found, "step": step, "praise": praise, "submission": submission}
    return JsonResponse(
        {
            "state": "done",
            "checks_left": submissions.checks_left(submission.work),
            "text": submission.text,
            "highlights": [{"index": span.about.index, **span.as_json()} for span in found.topic_spans],
            "html": render_to_string("essays/parts/pupil_feedback.html", context),
            "points": _points(found),
            "hints_url": reverse("essay_hints", args=[submission.pk]) if offers_hints(submission) else None,
        }
    )


def _points(feedback: Feedback) -> list[dict[str, object]]:
    """An answered one comes with its sentence, so that its tick goes when that does."""
    if feedback.verdict == "unscorable":
        return []
    return [
        {"text": point.text, "state": point.state}
        | ({"start": point.sentence.start, "end": point.sentence.end} if point.sentence else {})
        for point in feedback.points
    ]


@pupil_only
def hints(request: UserRequest, submission_id: int) -> HttpResponse:
    return _hints_reply(request, get_submission(request, submission_id))


@pupil_only
@require_POST
def ignore(request: UserRequest, submission_id: int, start: int) -> HttpResponse:
    submission = get_submission(request, submission_id)
    # One that is gone was ignored before. One that was never shown must not be given away by a refusal.
    if any(hint.start == start for hint in hints_for(submission, for_pupil=True).found):
        ignore_hint(submission, start)
    return _hints_reply(request, submission)


def _hints_reply(request: UserRequest, submission: Submission) -> JsonResponse:
    """All of them, in order, so that the next can come as soon as one is mended."""
    shown = hints_for(submission, for_pupil=True)
    if shown.state == "waiting":
        return StillWaiting(request, FIND_HINTS.name, submission.pk)
    if shown.state != "done":
        return JsonResponse({"state": shown.state})
    context = {"hints": shown, "submission": submission, "is_live": True}
    return JsonResponse(
        {
            "state": "done",
            "text": submission.text,
            "at_a_time": AT_A_TIME,
            "hints": [
                hint.span.as_json()
                | {
                    "key": f"hint-{hint.start}",
                    "habit": " ".join(hint.habit),
                    "suggestions": hint.suggestions,
                }
                for hint in shown.found
            ],
            "html": render_to_string("essays/parts/hint_list.html", context),
        }
    )
