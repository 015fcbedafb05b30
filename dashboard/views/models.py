"""The Models page and its buttons."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.roles import UserRequest, View, admin_only
from classroom.errors import Refused
from classroom.reports.spreadsheets import CSV_TYPE, file_name
from dashboard import audit
from dashboard.adapting import background, switching
from dashboard.adapting.export import ratings_csv
from dashboard.adapting.learners import LEARNERS, Learner
from dashboard.adapting.overview import activity_of, overview_of
from jobs.models import ModelVersion
from jobs.versions import stored_versions


@admin_only
def page(request: UserRequest) -> HttpResponse:
    return render(request, "dashboard/models/page.html", {"models": map(overview_of, LEARNERS.values())})


@admin_only
def progress(request: UserRequest, purpose: str, part: str) -> HttpResponse:
    """A part that the page polls. When its work is over, the whole page is drawn anew."""
    learner = _learner(purpose)
    activity = activity_of(learner)
    if not (activity.is_adapting if part == "adapting" else activity.rescoring):
        return HttpResponseClientRefresh()
    return render(request, f"dashboard/models/{part}.html", {"activity": activity, "purpose": purpose})


def _learner(purpose: str) -> Learner:
    if purpose not in LEARNERS:
        raise Http404
    return LEARNERS[purpose]


def _button(act: Callable[..., str | None]) -> View:
    """`act` gets the learner, and the version if the address has one. The page shows what it says."""

    @admin_only
    @require_POST
    @wraps(act)
    def view(request: UserRequest, purpose: str, model_id: int | None = None) -> HttpResponse:
        own = stored_versions().filter(purpose=_learner(purpose).purpose)
        version = [] if model_id is None else [get_object_or_404(own, pk=model_id)]
        try:
            if notice := act(request, _learner(purpose), *version):
                messages.success(request, notice)
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("models")

    return view


@_button
def adapt(request: UserRequest, learner: Learner) -> None:
    background.request_adaptation(request.user, learner)


@_button
def activate(request: UserRequest, learner: Learner, version: ModelVersion | None = None) -> str:
    switching.activate(request.user, learner, version)
    return f"{learner.purpose.label} now come from {version or 'the built-in model'}."


@_button
def roll_back(request: UserRequest, learner: Learner, version: ModelVersion) -> str:
    switching.roll_back(request.user, learner, version)
    return f"Rolled back. {learner.purpose.label} no longer come from {version}."


@_button
def remove(request: UserRequest, learner: Learner, version: ModelVersion) -> str:
    switching.remove(request.user, learner, version)
    return f"{version} is removed."


@_button
def rescore(request: UserRequest, learner: Learner) -> str:
    count = switching.rescore(request.user, learner)
    return f"Rescoring {count:,} result{pluralize(count)}."


@admin_only
@require_POST
def export(request: UserRequest) -> HttpResponse:
    content = ratings_csv()
    audit.record(audit.Act.EXPORT_RATINGS, request.user)
    disposition = content_disposition_header(True, file_name("ratings", "csv"))
    return HttpResponse(content, CSV_TYPE, headers={"Content-Disposition": disposition})
