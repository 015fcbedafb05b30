"""What needs a teacher now, across her classes, in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from accounts.models import User
from classroom import access
from classroom.kinds import KINDS
from classroom.models import Assignment, Comment, Work
from classroom.reports.class_report import still_counted


@dataclass(frozen=True)
class Pile:
    """One assignment's hand-ins that wait to be marked."""

    assignment: Assignment
    first_pupil_id: int
    count: int


@dataclass(frozen=True)
class Today:
    to_read: list[Work]
    asking: list[Work]
    to_mark: list[Pile]  # the one that has waited longest first


def today(teacher: User) -> Today:
    works = still_counted(access.works(teacher).filter(assignment__school_class__archived_at=None))
    waiting = works.filter(handed_in_at__isnull=False, marked_at=None, returned_at=None)
    rows: defaultdict[int, list[tuple[int, Any]]] = defaultdict(list)
    for assignment_id, pupil_id, handed_in_at in waiting.order_by("pupil").values_list(
        "assignment", "pupil", "handed_in_at"
    ):
        rows[assignment_id].append((pupil_id, handed_in_at))
    assignments = access.assignments(teacher).filter(pk__in=waiting.values("assignment"))
    piles = [Pile(one, rows[one.pk][0][0], len(rows[one.pk])) for one in assignments if one.pk in rows]
    piles.sort(key=lambda pile: min(moment for _, moment in rows[pile.assignment.pk]))

    unsettled = works.filter(released_at=None)
    asking = [
        pk
        for name, kind in KINDS.items()
        for pk in kind.asking(unsettled.filter(assignment__item__kind=name))
    ]
    asking += Comment.objects.filter(work__in=works, has_unread_reply=True, deleted_at=None).values_list(
        "work", flat=True
    )
    unread = access.concerns(teacher).filter(read_at=None).defer("text")
    return Today(
        to_read=list(dict.fromkeys(concern.work for concern in unread)),
        asking=list(works.filter(pk__in=[0, *asking]).order_by("assignment", "pupil")),
        to_mark=piles,
    )
