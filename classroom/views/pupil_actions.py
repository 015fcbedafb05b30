from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.fields import one_line
from accounts.roles import UserRequest, pupil_only
from classroom import access, marking
from classroom import work as works
from classroom.rubrics.services import assess_self
from classroom.views.lookups import get_work


@pupil_only
@require_POST
def reopen(request: UserRequest, work_id: int) -> HttpResponse:
    """*Revise* on returned work; otherwise the pupil takes a hand-in back."""
    work = get_work(request, work_id)
    if work.returned_at:
        works.start_revision(work)
    else:
        works.undo_hand_in(work, request.user)
    return redirect(work.assignment.work_kind.pupil_page, work.assignment_id)


@pupil_only
@require_POST
def answer_comment(request: UserRequest, work_id: int, comment_id: int) -> HttpResponse:
    comment = get_object_or_404(access.comments(request.user, get_work(request, work_id)), pk=comment_id)
    is_done = {"yes": True, "no": False}.get(request.POST.get("done", ""))
    marking.answer_comment(comment, one_line(request.POST.get("reply", "")), is_done)
    return render(request, "classroom/parts/comment_answer.html", {"comment": comment, "is_answered": True})


@pupil_only
@require_POST
def assess(request: UserRequest, work_id: int) -> HttpResponse:
    assess_self(
        get_work(request, work_id), {name: one_line(request.POST.get(name, "")) for name in request.POST}
    )
    return HttpResponse("Saved.")
