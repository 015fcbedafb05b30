"""Figures across the school's classes. They hold no pupil's name or writing."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from django.db.models import Count, Exists, OuterRef, Q

from accounts.models import User
from classroom import access
from classroom.models import Assignment, Membership, SchoolClass, Work
from classroom.reports.class_report import still_counted
from classroom.reports.marks import share_of

FEWEST_AVERAGED = 3  # pupils; an average of fewer would be somebody's own mark


@dataclass(frozen=True)
class ClassFigures:
    school_class: SchoolClass
    pupils: int
    assignments: int
    handed_in: int
    to_mark: int
    average: float | None


def class_figures(admin: User) -> list[ClassFigures]:
    classes = access.all_classes(admin).filter(archived_at=None)
    assignments = Assignment.objects.filter(school_class__in=classes, deleted_at=None)
    is_member = Exists(
        Membership.objects.filter(school_class=OuterRef("assignment__school_class"), pupil=OuterRef("pupil"))
    )
    works = still_counted(Work.objects.filter(is_member, assignment__in=assignments))
    handed_in = works.exclude(handed_in_at=None).values_list("assignment__school_class")
    counts = {
        pk: (total, waiting)
        for pk, total, waiting in handed_in.annotate(
            Count("id"), waiting=Count("id", filter=Q(marked_at=None, returned_at=None))
        )
    }
    set_work = dict(assignments.order_by().values_list("school_class").annotate(Count("id")))
    shares: defaultdict[int, list[tuple[int, float]]] = defaultdict(list)
    marks = works.exclude(mark="").values_list(
        "assignment__school_class", "pupil", "assignment__scale", "mark", "levels"
    )
    for class_id, pupil_id, scale, mark, levels in marks:
        if (share := share_of(scale, mark, levels)) is not None:
            shares[class_id].append((pupil_id, share))
    return [
        ClassFigures(
            one, one.size, set_work.get(one.pk, 0), *counts.get(one.pk, (0, 0)), _average(shares[one.pk])
        )
        for one in classes.annotate(size=Count("memberships")).order_by("name", "id")
    ]


def _average(shares: list[tuple[int, float]]) -> float | None:
    return fmean(share for _, share in shares) if len(dict(shares)) >= FEWEST_AVERAGED else None
