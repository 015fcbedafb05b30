from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.fields import one_line
from accounts.revisions import editing
from accounts.roles import UserRequest, teacher_only
from classroom.errors import Refused
from essays import prompts
from essays.background import ANALYSE_PROMPT
from essays.forms import PointsForm, PromptForm
from essays.models import Prompt
from essays.views.lookups import get_prompt
from jobs.queue import has_failed, jobs_for, retry


@teacher_only
def new_prompt(request: UserRequest) -> HttpResponse:
    form = PromptForm(request.POST or None)
    if form.is_valid():
        return redirect("prompt", prompts.create_prompt(request.user, **form.cleaned_data).pk)
    return render(request, "essays/prompt_form.html", {"form": form})


@teacher_only
def edit_prompt(request: UserRequest, prompt_id: int) -> HttpResponse:
    prompt = get_prompt(request, prompt_id)
    with editing(request, prompt):
        initial = {**vars(prompt.current_version()), "title": prompt.title}
        form = PromptForm(request.POST or None, initial=initial)
        if form.is_valid():
            prompts.edit_prompt(prompt, **form.cleaned_data)
            return redirect("prompt", prompt_id)
    return render(request, "essays/prompt_form.html", {"form": form, "prompt": prompt})


@teacher_only
def prompt_page(request: UserRequest, prompt_id: int) -> HttpResponse:
    prompt = get_prompt(request, prompt_id)
    return render(request, "essays/prompt.html", {"prompt": prompt, "version": prompt.current_version()})


@teacher_only
def top_words(request: UserRequest, prompt_id: int) -> HttpResponse:
    """The panel of words and points, after whichever of its buttons was pressed."""
    prompt = get_prompt(request, prompt_id)
    context: dict[str, object] = {"prompt": prompt}
    try:
        with editing(request, prompt):  # or the words would be saved with a title that has just been changed
            _change_words(prompt, {name: one_line(request.POST.get(name, "")) for name in request.POST})
    except Refused as refusal:
        context |= {"error": str(refusal), "typed": request.POST["add"]}
    version = prompt.current_version()
    context |= {"version": version, "failed": has_failed(ANALYSE_PROMPT.name, version.pk)}
    return render(request, "essays/parts/prompt_analysis.html", context)


def _change_words(prompt: Prompt, pressed: dict[str, str]) -> None:
    match pressed:
        case {"add": typed}:
            prompts.add_words(prompt, typed)
        case {"remove": word}:
            prompts.remove_word(prompt, word)
        case {"pin": word} | {"unpin": word}:
            prompts.pin_word(prompt, word, pinned="pin" in pressed)
        case {"retry": _}:
            retry(jobs_for(ANALYSE_PROMPT.name, prompt.current_version().pk))


@teacher_only
def edit_points(request: UserRequest, prompt_id: int) -> HttpResponse:
    prompt = get_prompt(request, prompt_id)
    with editing(request, prompt):
        initial = {"points": "\n".join(prompt.current_version().points_to_cover)}
        form = PointsForm(request.POST or None, initial=initial)
        if form.is_valid():
            prompts.edit_prompt(prompt, points=form.cleaned_data["points"])
            return redirect("prompt", prompt_id)
    return render(request, "form_page.html", {"form": form, "title": prompt.title, "action": "Save points"})
