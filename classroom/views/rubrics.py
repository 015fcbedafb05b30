import json
from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.revisions import editing, is_stale, revision_of
from accounts.roles import UserRequest, teacher_only
from classroom import access
from classroom.errors import Refused
from classroom.forms.rubrics import BLANK, BLANK_LIST, RubricTable
from classroom.models import Rubric
from classroom.rubrics import services
from classroom.rubrics.grid import Grid
from classroom.rubrics.reading import read_rubric
from classroom.views.lookups import get_assignment
from documents import MAX_UPLOAD_BYTES


def _on_offer(request: UserRequest) -> dict[str, tuple[Grid, Rubric | None]]:
    """By a key for forms: her own, colleagues', then the starters."""
    stored = sorted(access.rubrics(request.user), key=lambda one: one.owner != request.user)
    offered: dict[str, tuple[Grid, Rubric | None]] = {
        str(one.pk): (Grid.from_data(one.grid), one) for one in stored
    }
    return offered | {slug: (grid, None) for slug, grid in services.starters().items()}


def _fingerprint(grid: object) -> dict[str, str]:
    return {"rubric": json.dumps(grid, sort_keys=True)}


@teacher_only
def rubrics(request: UserRequest) -> HttpResponse:
    """POST reads a spreadsheet into the editor, where she can check it before it is saved."""
    error = ""
    if request.method == "POST":
        try:
            if not (file := request.FILES.get("file")):
                raise Refused("Choose a file first.")
            grid = read_rubric(file.read(MAX_UPLOAD_BYTES + 1), file.name or "The file")
        except Refused as refusal:
            error = str(refusal)
        else:
            return render(request, "classroom/rubrics/edit.html", {"table": RubricTable.of(grid)})
    return render(
        request, "classroom/rubrics/library.html", {"offered": _on_offer(request).items(), "error": error}
    )


@teacher_only
def new_rubric(request: UserRequest) -> HttpResponse:
    grid = BLANK_LIST if "list" in request.GET else BLANK
    if copied := request.GET.get("copy"):
        if not (found := _on_offer(request).get(copied)):
            raise Http404
        grid = replace(found[0], title=f"{found[0].title} (copy)") if found[1] else found[0]
    return _edit(request, grid, None)


@teacher_only
def edit_rubric(request: UserRequest, rubric_id: int) -> HttpResponse:
    rubric = get_object_or_404(access.own_rubrics(request.user), pk=rubric_id)
    with editing(request, rubric):
        return _edit(request, Grid.from_data(rubric.grid), rubric)


def _edit(request: UserRequest, grid: Grid, rubric: Rubric | None) -> HttpResponse:
    table = RubricTable.sent(request.POST) if request.method == "POST" else RubricTable.of(grid)
    saved = _fingerprint(rubric.grid) if rubric else {}
    context = {"rubric": rubric, "revision": revision_of(saved)}
    if how := request.POST.get("reshape"):
        table, context["revision"] = table.reshaped(how), request.POST.get("revision", "")
    elif rubric and is_stale(request, saved):
        return render(request, "classroom/rubrics/edit.html", {**context, "table": table, "saved_now": grid})
    elif request.method == "POST":
        try:
            services.save_rubric(request.user, table.grid(), rubric)
        except Refused as refusal:
            context["error"] = str(refusal)
        else:
            messages.success(
                request, f"“{table.title}” is saved. Work that is already marked keeps its levels."
            )
            return redirect("rubrics")
    return render(request, "classroom/rubrics/edit.html", {**context, "table": table})


@teacher_only
@require_POST
def shelve_rubric(request: UserRequest, rubric_id: int) -> HttpResponse:
    """Shares it, stops sharing it, or deletes it."""
    rubric = get_object_or_404(access.own_rubrics(request.user), pk=rubric_id)
    if "delete" in request.POST:
        rubric.move_to_bin()
        messages.success(request, f"“{rubric}” is in the bin. Assignments that use it keep it.")
    else:
        rubric.is_shared = request.POST.get("shared") == "yes"
        rubric.save(update_fields=["is_shared"])
    return redirect("rubrics")


@teacher_only
def choose_rubric(request: UserRequest, assignment_id: int) -> HttpResponse:
    assignment, offered = get_assignment(request, assignment_id), _on_offer(request)
    chosen = request.POST.get("rubric", "")
    with editing(request, assignment):
        has_changed = is_stale(request, _fingerprint(assignment.rubric))
        if not has_changed and (chosen == "none" or chosen in offered):
            services.attach(assignment, *offered.get(chosen, (None, None)))
            return redirect("assignment", assignment_id)
    context = {
        "assignment": assignment,
        "grid": services.grid_of(assignment),
        "offered": offered.items(),
        "revision": revision_of(_fingerprint(assignment.rubric)),
        "has_changed": has_changed,
        "marked": assignment.works.exclude(levels=[]).count(),
    }
    return render(request, "classroom/rubrics/choose.html", context)
