from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.fields import one_line
from accounts.revisions import editing
from accounts.roles import UserRequest, teacher_only
from classroom.errors import Refused
from classroom.library.pictures import MAX_PICTURES
from documents import count_words
from essays import prompts
from essays.background import ANALYSE_PROMPT
from essays.forms import PointsForm, PromptForm
from essays.models import Prompt
from essays.pictures import lacks_its_picture
from essays.views.lookups import get_prompt
from jobs.queue import has_failed, jobs_for, retry

BARE_TITLE_WORDS = 12  # a title, or one short question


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
    return render(request, "essays/prompt.html", _context(prompt))


def _context(prompt: Prompt) -> dict[str, object]:
    version = prompt.current_version()
    has_more = version.passage or version.pictures or version.samples
    lacks_picture = lacks_its_picture(version)
    return {
        "prompt": prompt,
        "version": version,
        "failed": not version.is_analysed and has_failed(ANALYSE_PROMPT.name, version.pk),
        "lacks_picture": lacks_picture,
        "has_room_for_picture": len(version.pictures) < MAX_PICTURES,
        "is_bare_title": not (has_more or lacks_picture) and count_words(version.text) <= BARE_TITLE_WORDS,
    }


@teacher_only
def top_words(request: UserRequest, prompt_id: int) -> HttpResponse:
    """The panel of words and points, after whichever of its buttons was pressed."""
    prompt = get_prompt(request, prompt_id)
    problem = {}
    try:
        with editing(request, prompt):  # or the words would be saved with a title that has just been changed
            _change_words(prompt, {name: one_line(request.POST.get(name, "")) for name in request.POST})
    except Refused as refusal:
        problem = {"error": str(refusal), "typed": request.POST["add"]}
    return render(request, "essays/parts/prompt_analysis.html", _context(prompt) | problem)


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
