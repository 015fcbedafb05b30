from contextlib import nullcontext
from dataclasses import replace
from datetime import timedelta

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.fields import many_lines
from accounts.revisions import FIELD, editing, find_clashes, revision_of
from accounts.roles import UserRequest, teacher_only
from classroom import access
from classroom.errors import Refused
from jobs.queue import has_failed, jobs_for
from paraphrase import exercises
from paraphrase.background import RATE_TRIAL
from paraphrase.forms import ExerciseForm
from paraphrase.models import AttemptResult, Exercise, Sentence
from paraphrase.ratings import RatedAttempt

SLOW_AFTER = timedelta(seconds=8)
REWORDED = "Pupils who have begun a sentence keep the wording that they began."
CHECK_ANSWERS = "Check that the model answers still fit."


def _get_exercise(request: UserRequest, exercise_id: int) -> Exercise:
    return get_object_or_404(access.library(request.user, Exercise), pk=exercise_id)


@teacher_only
def exercise_form(request: UserRequest, exercise_id: int | None = None) -> HttpResponse:
    exercise = _get_exercise(request, exercise_id) if exercise_id else None
    with editing(request, exercise) if exercise else nullcontext():
        form = ExerciseForm(request.POST or None, exercise)
        if form.is_valid():
            try:
                if exercise:
                    _edit(request, exercise, form)
                    return redirect("exercise", exercise.pk)
                return redirect("exercise", exercises.create_exercise(request.user, **form.content()).pk)
            except Refused as refusal:
                form.add_error(None, str(refusal))
    return render(request, "paraphrase/exercise_form.html", {"form": form, "exercise": exercise})


def _edit(request: UserRequest, exercise: Exercise, form: ExerciseForm) -> None:
    before = list(exercises.sentences_of(exercise.pk).values_list("pk", flat=True))
    exercises.edit_exercise(exercise, **form.content())
    reworded = exercise.sentences.filter(pk__in=before).exclude(replaced_by=None)
    if reworded.filter(attempts__isnull=False).exists():
        messages.info(request, REWORDED)
    if reworded.exclude(model_answer="").exists():
        messages.info(request, CHECK_ANSWERS)


@teacher_only
@require_POST
def suggested_terms(request: UserRequest) -> HttpResponse:
    return render(request, "paraphrase/parts/suggested_terms.html", {"form": ExerciseForm(request.POST)})


@teacher_only
@require_POST
def passage_ticks(request: UserRequest) -> HttpResponse:
    return render(request, "paraphrase/parts/ticks.html", {"form": ExerciseForm(request.POST)})


@teacher_only
def exercise_page(request: UserRequest, exercise_id: int) -> HttpResponse:
    exercise, sentences = _get_exercise(request, exercise_id), exercises.sentences_of(exercise_id)
    rows = [(sentence, revision_of({"text": sentence.model_answer})) for sentence in sentences]
    context = {"exercise": exercise, "sentences": sentences, "rows": rows}
    return render(request, "paraphrase/exercise.html", context)


@teacher_only
def sentence_trial(request: UserRequest, exercise_id: int, sentence_id: int) -> HttpResponse:
    """POST tries an answer, or keeps it as the model answer; GET shows how the last try stands."""
    sentence = get_object_or_404(_get_exercise(request, exercise_id).sentences.all(), pk=sentence_id)
    context: dict[str, object] = {"sentence": sentence}
    text = many_lines(request.POST.get("text", ""))
    try:
        if "keep" in request.POST:
            return render(request, "paraphrase/parts/trial.html", context | _keep(request, sentence, text))
        if request.method == "POST":
            exercises.try_answer(sentence, text)
    except Refused as refusal:
        return render(request, "paraphrase/parts/trial.html", {"error": str(refusal)})
    if trial := sentence.trials.order_by("id").last():
        result = AttemptResult(**trial.result) if trial.result else None
        context["attempt"] = RatedAttempt(sentence.text, trial.text, result)
        context["failed"] = has_failed(RATE_TRIAL.name, trial.pk)
        job = jobs_for(RATE_TRIAL.name, trial.pk)
        context["is_slow"] = job.filter(created_at__lt=timezone.now() - SLOW_AFTER).exists()
    return render(request, "paraphrase/parts/trial.html", context)


def _keep(request: UserRequest, sentence: Sentence, text: str) -> dict[str, object]:
    with editing(request, sentence):
        saved, typed = {"text": sentence.model_answer}, {"text": text}
        clashes = find_clashes(request.POST.get(FIELD), saved, typed, {"text": "Model answer"})
        if not clashes:
            exercises.set_model_answer(sentence, text)
    return {
        "kept": not clashes,
        "clashes": [replace(clash, is_edited=True) for clash in clashes],  # her text stays in the box
        "revision": revision_of({"text": sentence.model_answer}),
    }
