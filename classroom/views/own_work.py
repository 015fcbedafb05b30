from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.fields import one_line
from accounts.roles import UserRequest, pupil_only, teacher_only
from classroom.own_work import timing
from classroom.own_work.overlaps import shared_with
from classroom.views.lookups import get_work

MOST_PASTES = 200  # noted for one work


@teacher_only
def shared_passages(request: UserRequest, work_id: int) -> HttpResponse:
    work = get_work(request, work_id)
    return render(
        request, "classroom/shared_passages.html", {"work": work, "found": shared_with(request.user, work)}
    )


@pupil_only
def start(request: UserRequest, work_id: int) -> HttpResponse:
    """Stands before a timed task, so that opening it by chance costs no time."""
    work = get_work(request, work_id)
    if request.method == "POST":
        timing.start(work)
    if timing.awaits_start(work):
        return render(request, "classroom/start.html", {"work": work, "minutes": timing.minutes_for(work)})
    return redirect(work.assignment.work_kind.pupil_page, work.assignment_id)


@pupil_only
@require_POST
def note_paste(request: UserRequest, work_id: int) -> HttpResponse:
    work, words = get_work(request, work_id), request.POST.get("words", "")
    if (
        work.assignment.notes_pastes
        and words.isdecimal()
        and len(words) < 8
        and work.pastes.count() < MOST_PASTES
    ):
        work.pastes.get_or_create(
            key=one_line(request.POST.get("key", ""))[:40], defaults={"words": int(words)}
        )
    return HttpResponse(status=204)
