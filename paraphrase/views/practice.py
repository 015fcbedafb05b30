"""The pupil's pages, and what their scripts call."""

from typing import Any

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.prepared import Prepared
from accounts.roles import UserRequest, pupil_only
from classroom import access
from classroom.autosave import Edit
from classroom.drafts import Outcome, state_of
from classroom.models import Work
from classroom.standings import Standing, class_standings
from classroom.views.lookups import get_assignment, get_work
from classroom.views.saving import save_then
from classroom.waiting import StillWaiting
from classroom.work import note_seen, open_work
from jobs.queue import has_failed
from paraphrase import attempts, drafts, handing_in
from paraphrase.background import RATE_ATTEMPT, get_ready
from paraphrase.exercises import PARAPHRASE
from paraphrase.models import Attempt, Sentence, SentenceState
from paraphrase.progress import progress_of
from paraphrase.trying import note_model_answers_shown
from paraphrase.wordings import is_still_set

LISTED_VERSIONS = 30

_SENTENCE = Prepared(lambda exercise_id, pk: Sentence.objects.filter(exercise=exercise_id, pk=pk))
_LAST_TRY = Prepared(
    lambda work_id: (
        Attempt.objects.filter(work=work_id).order_by("-id").values_list("pk", "sentence", "results")[:1]
    )
)


def _get_sentence(work: Work, sentence_id: int) -> Sentence:
    """In any wording that it has had."""
    sentence = _SENTENCE.first(work.assignment.item_id, sentence_id)
    if sentence is None:
        raise Http404
    return sentence


def _get_task(request: UserRequest, work_id: int, sentence_id: int) -> tuple[Work, Sentence]:
    work = get_work(request, work_id, PARAPHRASE)
    return work, _get_sentence(work, sentence_id)


def _standing(work: Work) -> Standing | None:
    standings = class_standings(work.assignment.school_class, [work.assignment], work.pupil)
    return next(iter(standings[work.assignment_id]), None)


@pupil_only
def practise(request: UserRequest, assignment_id: int) -> HttpResponse:
    """Leads to where the pupil left off."""
    work = open_work(get_assignment(request, assignment_id, PARAPHRASE), request.user)
    unfinished = next((one for one in progress_of(work, by_pupil=True) if one.is_to_do), None)
    if unfinished and not (work.handed_in_at or work.is_with_pupil):
        return redirect("practise_sentence", work.pk, unfinished.sentence.pk)
    return redirect("practice_summary", work.pk)


@pupil_only
def sentence_page(request: UserRequest, work_id: int, sentence_id: int) -> HttpResponse:
    work, sentence = _get_task(request, work_id, sentence_id)
    context = _sentence_context(work, sentence)
    if context is None:
        return redirect("practise", work.assignment_id)
    state = context["progress"].state
    context["standing"] = _standing(work)
    context["draft"] = state_of(state)
    context["late_words"] = drafts.late_words_by_box(work).get(state.pk)
    context["comments"] = list(access.comments(request.user, work))
    return render(request, "paraphrase/practise.html", context)


def _sentence_context(work: Work, sentence: Sentence) -> dict[str, Any] | None:
    """None for a sentence that was removed before the pupil began it."""
    sentences = progress_of(work, by_pupil=True)
    at = next((at for at, one in enumerate(sentences) if sentence in one.wordings), None)
    if at is None:
        return None
    progress = sentences[at]
    note_model_answers_shown([progress])
    shown = progress.shown
    is_unrated = bool(work.shows_feedback and shown and not shown.result)
    failed = bool(is_unrated and shown and has_failed(RATE_ATTEMPT.name, shown.pk))
    return {
        "work": work,
        "sentence": progress.sentence,
        "sentences": sentences,
        "progress": progress,
        "following": next((one for one in sentences[at + 1 :] + sentences[:at] if one.is_to_do), None),
        "failed": failed,
        "is_waiting": is_unrated and not failed,
    }


@pupil_only
@require_POST
def save(request: UserRequest, work_id: int, sentence_id: int, *, then_attempt: bool = False) -> HttpResponse:
    def submit(work: Work) -> str:
        sentence = _get_sentence(work, sentence_id)
        attempts.attempt(work, sentence, drafts.box_of(work, sentence).text)
        return reverse("sentence_feedback", args=[work_id, sentence_id])

    def save_answer(work: Work, edit: Edit) -> tuple[Outcome, SentenceState]:
        if not (edit.base_revision or then_attempt):
            get_ready()
        return drafts.save_draft(work, _get_sentence(work, sentence_id), edit)

    return save_then(
        request,
        work_id,
        PARAPHRASE,
        save_answer,
        submit if then_attempt else None,
        lambda work: is_still_set(_get_sentence(work, sentence_id)),
    )


@pupil_only
def feedback(request: UserRequest, work_id: int, sentence_id: int) -> HttpResponse:
    """POST first takes a hint, skips, or tells the teacher."""
    work, sentence = _get_task(request, work_id, sentence_id)
    if request.method == "POST":
        attempts.take_help(work, sentence, request.POST.get("choice", ""))
    if attempt_id := _try_just_sent(work, sentence):
        return StillWaiting(request, RATE_ATTEMPT.name, attempt_id)
    context = _sentence_context(work, sentence)
    if context is None:
        return JsonResponse({"state": "gone"}, status=404)
    if context["is_waiting"]:
        return StillWaiting(request, RATE_ATTEMPT.name, context["progress"].shown.pk)
    parts = {
        name: render_to_string(f"paraphrase/parts/{name}.html", context) for name in ("outcome", "steps")
    }
    return JsonResponse({"state": "done", "may_try": context["progress"].may_try, **parts})


def _try_just_sent(work: Work, sentence: Sentence) -> int | None:
    """The usual reason to wait, found without loading the whole exercise."""
    attempt_id, sentence_id, result_id = _LAST_TRY.first(work.pk) or (0, 0, 0)
    is_unrated = (
        sentence_id == sentence.pk and not result_id and work.shows_feedback and not work.handed_in_at
    )
    return attempt_id if is_unrated and not has_failed(RATE_ATTEMPT.name, attempt_id) else None


@pupil_only
def history(request: UserRequest, work_id: int, sentence_id: int) -> HttpResponse:
    work, sentence = _get_task(request, work_id, sentence_id)
    versions = drafts.versions_of(work, sentence).order_by("-id")[:LISTED_VERSIONS]
    context = {"work": work, "sentence": sentence, "versions": versions}
    return render(request, "paraphrase/parts/history.html", context)


@pupil_only
def version_text(request: UserRequest, work_id: int, sentence_id: int, version_id: int) -> HttpResponse:
    version = get_object_or_404(drafts.versions_of(*_get_task(request, work_id, sentence_id)), pk=version_id)
    return HttpResponse(version.text, content_type="text/plain; charset=utf-8")


@pupil_only
def summary(request: UserRequest, work_id: int) -> HttpResponse:
    """The answers. POST hands in those that the page listed."""
    work = get_work(request, work_id, PARAPHRASE)
    if request.method == "POST":
        handing_in.hand_in(work, handing_in.read_listing(work, request.POST.get("listed", "")))
        return redirect("practice_summary", work_id)
    note_seen(work)
    sentences = progress_of(work, by_pupil=True)
    note_model_answers_shown(sentences)
    context = {
        "work": work,
        "sentences": sentences,
        "standing": _standing(work),
        "blanks": [one.number for one in sentences if one.is_blank],
        "retyped": [one.number for one in sentences if one.best and one.untried_text and one.may_try],
        "listed": handing_in.sign_listing(work, sentences),
        "late_words_by_box": drafts.late_words_by_box(work),
        "comments": list(access.comments(request.user, work)),
    }
    return render(request, "paraphrase/summary.html", context)
