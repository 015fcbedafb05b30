from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.fields import many_lines, one_line
from accounts.revisions import editing
from accounts.roles import UserRequest, teacher_only
from classroom import access, marking
from classroom import work as works
from classroom.mark_form import MarkForm
from classroom.models import Work
from classroom.overview import marking_queue, rows_for
from classroom.scales import Scale
from classroom.standings import Standing, assignment_standings
from classroom.views.lookups import get_standing, get_work


def marking_url(work: Work) -> str:
    return reverse("marking", args=[work.assignment_id, work.pupil_id])


@teacher_only
def marking_page(request: UserRequest, assignment_id: int, pupil_id: int) -> HttpResponse:
    standing = get_standing(request, assignment_id, pupil_id)
    assignment, work = standing.assignment, works.open_work(standing.assignment, standing.pupil)
    order = "?order=attention" if request.GET.get("order") == "attention" else ""
    standings = (
        [row.standing for row in rows_for(assignment, by_concern=True)]
        if order
        else assignment_standings(assignment)
    )
    neighbours = _neighbours(standings, pupil_id, order)
    with editing(request, work):
        form = MarkForm(work, request.user, request.POST if request.method == "POST" else None)
        is_done = form.save_and_act()
    if is_done:
        overview = reverse("assignment", args=[assignment_id]) + order
        move = form.action.removeprefix("save_")
        return redirect(neighbours[move] or overview if move in neighbours else request.get_full_path())
    query = request.GET.dict()
    if form.has_other_text:
        query.pop("draft", None)  # so that she sees the text that she would be marking
    context = {
        "standing": standing,
        "work": work,
        "kind": assignment.work_kind,
        "scale": Scale.parse(assignment.scale),
        "position": [one.pupil.pk for one in standings].index(pupil_id) + 1,
        "total": len(standings),
        "left_to_mark": len(marking_queue(standings)),
        "comments": list(access.comments(request.user, work)),
        "saved_comments": request.user.saved_comments.filter(deleted_at=None),
        "form": form,
        "typed": form.typed,
        "error": form.error,
        "marks": list(work.marks.select_related("author", "hand_in").order_by("-id")),
        **neighbours,
        **assignment.work_kind.marking_context(work, query),
    }
    return render(request, "classroom/marking.html", context)


def _neighbours(standings: list[Standing], pupil_id: int, order: str) -> dict[str, str | None]:
    pupil_ids = [standing.pupil.pk for standing in standings]
    urls = [reverse("marking", args=[standings[0].assignment.pk, pk]) + order for pk in pupil_ids]
    at = pupil_ids.index(pupil_id)
    return {"previous": urls[at - 1] if at else None, "next": next(iter(urls[at + 1 :]), None)}


@teacher_only
@require_POST
def comment(request: UserRequest, work_id: int) -> HttpResponse:
    work, sent = get_work(request, work_id), request.POST
    if sent.get("delete", "").isdecimal():
        get_object_or_404(access.comments(request.user, work), pk=sent["delete"]).move_to_bin()
    elif sent.get("forget", "").isdecimal():
        get_object_or_404(request.user.saved_comments.all(), pk=sent["forget"]).move_to_bin()
    else:
        with transaction.atomic():
            is_added = add_typed_comment(request, work)
            if sent.get("reuse") or not is_added:
                marking.add_comment(work, request.user, _anchor(request), many_lines(sent.get("reuse", "")))
    return back_to_marking(request, work)


def add_typed_comment(request: UserRequest, work: Work) -> bool:
    """Whichever button of the comment dialog is pressed, what was typed in it is kept."""
    if text := many_lines(request.POST.get("text", "")):
        marking.add_comment(work, request.user, _anchor(request), text, reusable="keep" in request.POST)
    return bool(text)


def _anchor(request: UserRequest) -> str:
    return one_line(request.POST.get("anchor", ""))


def back_to_marking(request: UserRequest, work: Work) -> HttpResponse:
    """To the draft or the tries that the teacher had open."""
    shown = QueryDict(request.POST.get("shown", "")).urlencode()
    return redirect(f"{marking_url(work)}?{shown}" if shown else marking_url(work))
