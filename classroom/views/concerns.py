from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from accounts.revisions import is_stale, revision_of
from accounts.roles import UserRequest, teacher_only
from classroom import access, concerns
from classroom import work as works
from classroom.spans.drawing import draw


@teacher_only
@transaction.atomic
def read_today(request: UserRequest, work_id: int) -> HttpResponse:
    """POST says that the teacher has read what the page showed."""
    of_work = access.concerns(request.user).filter(work=work_id).order_by("-id")
    if (newest := of_work.first()) is None:
        raise Http404
    works.lock(newest.work)
    shown = list(of_work.select_related("read_by"))
    unread = [one for one in shown if not one.read_at]
    texts = {"unread": [one.text for one in unread]}
    has_more = bool(unread) and is_stale(request, texts)
    if request.method == "POST" and not has_more:
        concerns.mark_read(unread, request.user)
        return redirect("home")
    context = {
        "work": shown[0].work,
        "concerns": [(one, draw(one.text, concerns.spans_of(one))) for one in shown],
        "is_unread": bool(unread),
        "has_more": has_more,
        "revision": revision_of(texts),
    }
    return render(request, "classroom/read_today.html", context)
