from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.revisions import editing
from accounts.roles import UserRequest, teacher_only
from classroom.errors import Refused
from classroom.library.pictures import NewPicture
from essays import pictures
from essays.extra_forms import DescriptionForm, PictureForm
from essays.models import Prompt
from essays.views.lookups import get_prompt

TEMPLATE = "essays/extras/picture.html"


@require_safe
def picture(request: UserRequest, prompt_id: int, checksum: str) -> HttpResponse:
    return pictures.response_for(request.user, prompt_id, checksum)


@teacher_only
def add_picture(request: UserRequest, prompt_id: int) -> HttpResponse:
    prompt = get_prompt(request, prompt_id)
    form = PictureForm(request.POST, request.FILES) if request.method == "POST" else PictureForm()
    try:
        if form.is_valid():  # slow, so it comes before the lock
            new = NewPicture(form.cleaned_data["description"], form.cleaned_data["picture"])
            with editing(request, prompt):
                pictures.add_picture(prompt, new)
            return redirect("prompt", prompt_id)
    except Refused as refusal:
        form.add_error("picture", str(refusal))
    return render(request, TEMPLATE, {"form": form, "prompt": prompt})


@teacher_only
def edit_picture(request: UserRequest, prompt_id: int, checksum: str) -> HttpResponse:
    prompt = get_prompt(request, prompt_id)
    with editing(request, prompt):
        shown = pictures.find_picture(prompt.current_version(), checksum)
        if shown is None:
            return _after_removal(request, prompt)
        form = DescriptionForm(request.POST or None, initial={"description": shown.description})
        if form.is_valid():
            pictures.describe_picture(prompt, checksum, form.cleaned_data["description"])
            return redirect("prompt", prompt_id)
    return render(request, TEMPLATE, {"form": form, "prompt": prompt, "picture": shown})


def _after_removal(request: UserRequest, prompt: Prompt) -> HttpResponse:
    """The form to add one, holding whatever was typed."""
    messages.warning(request, "That picture has been removed from the prompt. You can add it again.")
    form = PictureForm()
    form.fields["description"].initial = request.POST.get("description", "")
    return render(request, TEMPLATE, {"form": form, "prompt": prompt})


@teacher_only
@require_POST
def remove_picture(request: UserRequest, prompt_id: int, checksum: str) -> HttpResponse:
    prompt = get_prompt(request, prompt_id)
    with editing(request, prompt):
        pictures.remove_picture(prompt, checksum)
    messages.success(request, "The picture is removed.")
    return redirect("prompt", prompt_id)
