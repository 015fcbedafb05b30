from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.roles import UserRequest, pupil_only
from classroom import work as works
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
