from collections.abc import Callable
from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.fields import many_lines, one_line
from accounts.roles import UserRequest, teacher_only
from classroom import access, marking
from classroom import work as works
from classroom.errors import Refused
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
    typed = {"mark": work.mark, "note": work.note}
    error = ""
    if request.method == "POST":
        typed = {
            "mark": one_line(request.POST.get("mark", "")),
            "note": many_lines(request.POST.get("note", "")),
        }
        try:
            _save_and_act(request, work, **typed)
        except Refused as refusal:
            error = str(refusal)
        else:
            overview = reverse("assignment", args=[assignment_id]) + order
            action = request.POST.get("action", "").removeprefix("save_")
            return redirect(
                neighbours[action] or overview if action in neighbours else request.get_full_path()
            )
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
        "typed": typed,
        "error": error,
        **neighbours,
        **assignment.work_kind.marking_context(work, request.GET.dict()),
    }
    return render(request, "classroom/marking.html", context)


def _neighbours(standings: list[Standing], pupil_id: int, order: str) -> dict[str, str | None]:
    pupil_ids = [standing.pupil.pk for standing in standings]
    urls = [reverse("marking", args=[standings[0].assignment.pk, pk]) + order for pk in pupil_ids]
    at = pupil_ids.index(pupil_id)
    return {"previous": urls[at - 1] if at else None, "next": next(iter(urls[at + 1 :]), None)}


def _save_and_act(request: UserRequest, work: Work, mark: str, note: str) -> None:
    """Every button saves first, so moving on never drops a typed mark."""
    action = request.POST.get("action", "")
    is_confirmed = action in ("save", "save_next")  # keeps a revision's old mark, and takes it off the queue
    if "mark" in request.POST and (is_confirmed or (mark, note) != (work.mark, work.note)):
        marking.set_mark(work, mark, note)
    actions: dict[str, Callable[[Work], object]] = {
        "return": marking.return_for_revision,
        "release": marking.release,
        "take_back": marking.take_back,
        "collect": works.collect,
        "undo_hand_in": partial(works.undo_hand_in, by=request.user),
    }
    if action in actions:
        actions[action](work)


@teacher_only
@require_POST
def comment(request: UserRequest, work_id: int) -> HttpResponse:
    work, sent = get_work(request, work_id), request.POST
    if sent.get("delete", "").isdecimal():
        get_object_or_404(access.comments(request.user, work), pk=sent["delete"]).move_to_bin()
    elif sent.get("forget", "").isdecimal():
        get_object_or_404(request.user.saved_comments.all(), pk=sent["forget"]).move_to_bin()
    else:
        text = many_lines(sent.get("reuse") or sent.get("text", ""))
        marking.add_comment(
            work, request.user, one_line(sent.get("anchor", "")), text, reusable="keep" in sent
        )
    return redirect(marking_url(work))
