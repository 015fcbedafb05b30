"""The server's half of `static/js/editor/autosave.js`, for every kind of work."""

from collections.abc import Callable

from django.db import transaction
from django.http import Http404, JsonResponse
from django.shortcuts import get_object_or_404

from accounts.roles import UserRequest
from classroom import access
from classroom.autosave import MAX_DRAFT_CHARS, Edit, read_edit, too_long_reply
from classroom.drafts import Outcome, TextBox
from classroom.errors import Refused
from classroom.models import Work
from classroom.work import was_collected

COLLECTED = "Your teacher has collected this. Your newest words are kept too, and you can both read them."
CLOSED = "This is handed in already. Your newest words are kept too, and you and your teacher can read them."
OVERTAKEN = "You have changed your writing since then. Press the button again."
WITHDRAWN = "Your teacher has taken this task away, so you cannot go on with it now."

Save = Callable[[Work, Edit], tuple[Outcome, TextBox]]

# Only its kind is needed, since the work is read again under the lock.
_find_work = access.finder(
    lambda visible, work_id: (
        visible.filter(pk=work_id)
        .select_related(None)
        .select_related("assignment__item")
        .only("assignment__item__kind")
    )
)


def save_then(
    request: UserRequest,
    work_id: int,
    kind: str,
    save: Save,
    submit: Callable[[Work], str] | None = None,
    is_still_set: Callable[[Work], bool] = lambda _: True,
) -> JsonResponse:
    """One request saves and submits, so what is submitted is exactly what the pupil saw.

    `submit` returns the address of the feedback. Words for a task that was withdrawn are saved all the
    same, since it may come back.
    """
    visible = _find_work(request.user, work_id)
    work = visible or get_object_or_404(access.own_works(request.user), pk=work_id)
    if work.assignment.item.kind != kind:
        raise Http404
    is_withdrawn = visible is None or not is_still_set(work)
    edit = read_edit(request)
    if len(edit.text) > MAX_DRAFT_CHARS:
        return too_long_reply()
    edit = edit.counted()
    with transaction.atomic():
        try:
            outcome, box = save(work, edit)
        except Work.DoesNotExist as gone:  # a move or a merge dropped it meanwhile
            raise Http404 from gone
        reply: dict[str, object] = {"outcome": outcome, "revision": box.revision}
        if is_withdrawn:
            return JsonResponse(reply | {"outcome": "withdrawn", "error": WITHDRAWN}, status=404)
        if outcome == "conflict":
            return JsonResponse(reply | {"text": box.text}, status=409)
        if outcome == "closed":
            return JsonResponse(reply | {"error": COLLECTED if was_collected(work) else CLOSED}, status=409)
        try:
            if submit and box.text != edit.text:  # held up on its way, while the pupil wrote on
                raise Refused(OVERTAKEN)
            if submit:
                reply["feedback_url"] = submit(work)
        except Refused as refusal:
            return JsonResponse(reply | {"error": str(refusal)}, status=422)
    return JsonResponse(reply)
