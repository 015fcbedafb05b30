"""A prompt's sample answers, sentence starters and word meanings, each on a page of its own."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.fields import one_line
from accounts.revisions import editing
from accounts.roles import UserRequest, teacher_only
from essays import extra_forms, prompts
from essays.extra_forms import MeaningsForm, SamplesForm, StartersForm
from essays.views.lookups import get_prompt


@teacher_only
def edit_samples(request: UserRequest, prompt_id: int) -> HttpResponse:
    prompt = get_prompt(request, prompt_id)
    with editing(request, prompt):
        form = SamplesForm(request.POST or None, prompt.current_version().samples)
        if form.is_valid():
            prompts.edit_prompt(prompt, samples=form.samples)
            return redirect("prompt", prompt_id)
    limits = {"fewest_words": extra_forms.MIN_SAMPLE_WORDS, "most_chars": f"{extra_forms.MAX_SAMPLE_CHARS:,}"}
    return render(request, "essays/extras/samples.html", {"form": form, "prompt": prompt, **limits})


@teacher_only
def edit_starters(request: UserRequest, prompt_id: int) -> HttpResponse:
    prompt = get_prompt(request, prompt_id)
    with editing(request, prompt):
        initial = {"starters": "\n".join(prompt.current_version().starters)}
        form = StartersForm(request.POST or None, initial=initial)
        if form.is_valid():
            prompts.edit_prompt(prompt, **form.cleaned_data)
            return redirect("prompt", prompt_id)
    return render(request, "essays/extras/starters.html", {"form": form, "prompt": prompt})


@teacher_only
def edit_meanings(request: UserRequest, prompt_id: int) -> HttpResponse:
    prompt = get_prompt(request, prompt_id)
    with editing(request, prompt):
        version = prompt.current_version()
        sent = dict.fromkeys(map(one_line, request.POST.getlist("word")[: prompts.MAX_MEANINGS]))
        words = sent if request.method == "POST" else version.top_words
        form = MeaningsForm(request.POST or None, [version.explain(word) for word in words])
        if form.is_valid():
            prompts.explain_words(prompt, form.edited)
            messages.success(request, "The meanings are saved.")
            return redirect("prompt", prompt_id)
    return render(request, "essays/extras/meanings.html", {"form": form, "prompt": prompt})
