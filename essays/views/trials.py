from django.http import HttpResponse
from django.shortcuts import render

from accounts.fields import many_lines
from accounts.roles import UserRequest, teacher_only
from classroom.errors import Refused
from essays import prompts
from essays.background import SCORE_TRIAL
from essays.feedback import Remarks, build_feedback
from essays.models import Result, Trial
from essays.submissions import require_scorable
from essays.views.lookups import get_prompt
from jobs.queue import has_failed

TEMPLATE = "essays/parts/trial.html"


@teacher_only
def trial(request: UserRequest, prompt_id: int) -> HttpResponse:
    """POST tries a text; GET shows how the last one stands."""
    prompt = get_prompt(request, prompt_id)
    if request.method == "POST":
        text = many_lines(request.POST.get("text", ""))
        try:
            require_scorable(text)
        except Refused as refusal:
            return render(request, TEMPLATE, {"error": str(refusal)})
        prompts.try_text(prompt, text, compare_methods="compare" in request.POST)
    last = Trial.objects.filter(version__prompt=prompt).order_by("id").last()
    if last is None:
        return HttpResponse()
    if last.result is None:
        return render(request, TEMPLATE, {"prompt": prompt, "failed": has_failed(SCORE_TRIAL.name, last.pk)})
    feedback = build_feedback(last.text, last.version, Result(**last.result), Remarks())
    methods = dict(last.comparison or [])
    rows = list(zip(feedback.sentences, zip(*methods.values(), strict=True), strict=False))
    return render(request, TEMPLATE, {"feedback": feedback, "methods": list(methods), "rows": rows})
