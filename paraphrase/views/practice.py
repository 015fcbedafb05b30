"""The pupil's pages, and what their scripts call."""

from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.roles import UserRequest, pupil_only
from classroom import access
from classroom.autosave import MAX_DRAFT_CHARS, read_edit, too_long_reply
from classroom.errors import Refused
from classroom.models import Work
from classroom.views.lookups import get_assignment, get_work
from classroom.work import note_seen, open_work
from jobs.queue import has_failed
from paraphrase import attempts
from paraphrase.background import RATE_ATTEMPT
from paraphrase.exercises import PARAPHRASE, sentences_of
from paraphrase.models import Sentence
from paraphrase.progress import progress_of


def _get_task(request: UserRequest, work_id: int, sentence_id: int) -> tuple[Work, Sentence]:
    work = get_work(request, work_id, PARAPHRASE)
    return work, get_object_or_404(sentences_of(work.assignment.item_id), pk=sentence_id)


@pupil_only
def practise(request: UserRequest, assignment_id: int) -> HttpResponse:
    """Leads to where the pupil left off."""
    work = open_work(get_assignment(request, assignment_id, PARAPHRASE), request.user)
    unfinished = next((one for one in progress_of(work) if not one.is_done), None)
    if unfinished and not (work.handed_in_at or work.is_with_pupil):
        return redirect("practise_sentence", work.pk, unfinished.sentence.pk)
    return redirect("practice_summary", work.pk)


@pupil_only
def sentence_page(request: UserRequest, work_id: int, sentence_id: int) -> HttpResponse:
    work, sentence = _get_task(request, work_id, sentence_id)
    context = _sentence_context(work, sentence)
    context["draft"] = {"text": context["progress"].state.draft, "revision": 0, "editor": ""}
    context["comments"] = list(access.comments(request.user, work))
    return render(request, "paraphrase/practise.html", context)


def _sentence_context(work: Work, sentence: Sentence) -> dict[str, Any]:
    sentences = progress_of(work)
    progress = next(one for one in sentences if one.sentence == sentence)
    others = sentences[progress.number :] + sentences[: progress.number - 1]
    following = next((one for one in others if not one.is_done), None)
    last = progress.last
    is_unrated = bool(work.shows_feedback and last and not last.result)
    failed = bool(is_unrated and last and has_failed(RATE_ATTEMPT.name, last.pk))
    return {
        "work": work,
        "sentence": sentence,
        "sentences": sentences,
        "progress": progress,
        "following": following,
        "failed": failed,
        "is_waiting": is_unrated and not failed,
    }


@pupil_only
@require_POST
def save(request: UserRequest, work_id: int, sentence_id: int, *, then_attempt: bool = False) -> HttpResponse:
    (work, sentence), text = _get_task(request, work_id, sentence_id), read_edit(request).text
    if len(text) > MAX_DRAFT_CHARS:
        return too_long_reply()
    attempts.save_answer(work, sentence, text)
    reply: dict[str, object] = {"outcome": "saved", "revision": 0}
    if then_attempt:
        try:
            attempts.attempt(work, sentence, text)
        except Refused as refusal:
            return JsonResponse(reply | {"error": str(refusal)}, status=422)
        reply["feedback_url"] = reverse("sentence_feedback", args=[work_id, sentence_id])
    return JsonResponse(reply)


@pupil_only
def feedback(request: UserRequest, work_id: int, sentence_id: int) -> HttpResponse:
    """POST first takes a hint, skips, or tells the teacher."""
    work, sentence = _get_task(request, work_id, sentence_id)
    if request.method == "POST":
        attempts.take_help(work, sentence, request.POST.get("choice", ""))
    context = _sentence_context(work, sentence)
    if context["is_waiting"]:
        return JsonResponse({"state": "waiting"})
    parts = {
        name: render_to_string(f"paraphrase/parts/{name}.html", context) for name in ("outcome", "steps")
    }
    return JsonResponse({"state": "done", "may_try": context["progress"].may_try, **parts})


@pupil_only
def summary(request: UserRequest, work_id: int) -> HttpResponse:
    """The best answers. POST hands them in."""
    work = get_work(request, work_id, PARAPHRASE)
    if request.method == "POST":
        attempts.hand_in(work)
        return redirect("practice_summary", work_id)
    note_seen(work)
    context = {
        "work": work,
        "sentences": progress_of(work),
        "comments": list(access.comments(request.user, work)),
    }
    return render(request, "paraphrase/summary.html", context)
