"""Following a class through one assignment."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from accounts.roles import UserRequest, teacher_only
from classroom import marking
from classroom.errors import Refused
from classroom.models import Assignment
from classroom.overview import LIVE_STATES, marking_queue, rows_for
from classroom.own_work.overlaps import sharing
from classroom.standings import Status, assignment_standings
from classroom.views.lookups import get_assignment
from classroom.work import collect


@teacher_only
def assignment_page(request: UserRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request, assignment_id)
    by_concern = request.GET.get("order") == "attention"
    rows = rows_for(assignment, by_concern=by_concern)
    standings = [row.standing for row in rows]
    snapshots = {row.standing.work.pk: row.snapshot for row in rows if row.standing.work and row.snapshot}
    opened = [one.work for one in standings if one.work]
    ready = [work.pk for work in opened if marking.is_ready_to_release(work)]
    context = {
        "assignment": assignment,
        "kind": assignment.work_kind,
        "rows": rows,
        "by_concern": by_concern,
        "queue": marking_queue(standings),
        "counts": Counter(standing.status.value for standing in standings),
        "sharing": sharing(opened),
        "collectable": sum(standing.is_collectable for standing in standings),
        "releasable": len(ready),
        "shown_works": {"release": ready, "take_back": [work.pk for work in opened if work.released_at]},
        **assignment.work_kind.overview_context(assignment.item, snapshots),
    }
    return render(request, "classroom/assignment.html", context)


@teacher_only
@require_POST
def act_on_all(request: UserRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request, assignment_id)
    action = request.POST.get("action", "")
    # Only what the page counted: a colleague may have marked more since.
    listed = request.POST.get(f"{action}_works")
    shown = None if listed is None else [int(pk) for pk in re.findall(r"[0-9]{1,18}", listed)]
    actions: dict[str, tuple[Callable[[], int], str]] = {
        "collect": (lambda: _collect_all(assignment), "Collected {} draft{}."),
        "release": (lambda: marking.release_all(assignment, shown), "Released {} mark{}."),
        "take_back": (lambda: marking.take_back_all(assignment, shown), "Took back {} mark{}."),
    }
    if chosen := actions.get(action):
        count = chosen[0]()
        messages.success(request, chosen[1].format(count, pluralize(count)))
    return redirect("assignment", assignment_id)


def _collect_all(assignment: Assignment) -> int:
    collected = 0
    for standing in assignment_standings(assignment):
        if standing.work and standing.is_collectable:
            with suppress(Refused):  # an empty draft stays with its pupil
                collect(standing.work)
                collected += 1
    return collected


@teacher_only
def live(request: UserRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request, assignment_id)
    rows = [row for row in rows_for(assignment) if row.standing.status != Status.EXCUSED]
    is_projected = "projector" in request.GET
    if is_projected:
        # Not in name order, which would give the names away.
        rows.sort(key=lambda row: list(LIVE_STATES).index(row.live_state), reverse=True)
    counts = Counter(row.live_state for row in rows)
    context = {
        "assignment": assignment,
        "rows": rows,
        "is_projected": is_projected,
        "totals": [(state, label, counts[state]) for state, label in LIVE_STATES.items() if counts[state]],
    }
    return render(
        request, "classroom/parts/live_grid.html" if request.htmx else "classroom/live.html", context
    )
