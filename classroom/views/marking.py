from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from accounts.fields import many_lines, one_line
from accounts.revisions import editing
from accounts.roles import UserRequest, teacher_only
from classroom import access, marking
from classroom import work as works
from classroom.mark_form import MarkForm
from classroom.marking_run import Run
from classroom.models import Work
from classroom.own_work.overlaps import sharing
from classroom.scales import Scale
from classroom.views.lookups import get_standing, get_work


def marking_url(work: Work) -> str:
    return reverse("marking", args=[work.assignment_id, work.pupil_id])


@teacher_only
def marking_page(request: UserRequest, assignment_id: int, pupil_id: int) -> HttpResponse:
    standing = get_standing(request, assignment_id, pupil_id)
    assignment, work = standing.assignment, works.open_work(standing.assignment, standing.pupil)
    listed = request.POST.get("run") or request.GET.get("run", "")
    run = Run.through(assignment, pupil_id, request.GET.get("order", ""), listed)
    with editing(request, work):
        form = MarkForm(work, request.user, request.POST if request.method == "POST" else None)
        is_done = form.save_and_act()
    if is_done:
        moves = {"previous": run.previous, "next": run.next, "save_next": run.next_to_mark}
        if form.action in moves:
            return redirect(moves[form.action] or run.overview)
        query = request.GET.dict() | run.query
        return redirect(f"{request.path}?{urlencode(query)}" if query else request.path)
    comments = list(access.comments(request.user, work))
    if unread := [one.pk for one in comments if one.has_unread_reply]:
        work.comments.filter(pk__in=unread).update(has_unread_reply=False)
    query = request.GET.dict()
    if form.has_other_text:
        query.pop("draft", None)  # so that she sees the text that she would be marking
    context = {
        "standing": standing,
        "work": work,
        "kind": assignment.work_kind,
        "scale": Scale.parse(assignment.scale),
        "run": run,
        "comments": comments,
        "shares_passages": work.pk in sharing([work]),
        "pastes": list(work.pastes.all()),
        "codes": marking.CODES.items(),
        "saved_comments": request.user.saved_comments.filter(deleted_at=None),
        "form": form,
        "typed": form.typed,
        "error": form.error,
        "marks": list(work.marks.select_related("author", "hand_in").order_by("-id")),
        **assignment.work_kind.marking_context(work, query),
    }
    return render(request, "classroom/marking.html", context)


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
            reused = many_lines(sent.get("reuse", ""))
            is_added = add_typed_comment(request, work)
            if reused or not is_added:
                marking.add_comment(work, request.user, _anchor(request), reused)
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
