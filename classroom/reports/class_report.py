"""Charts of a class's work, and the pupils behind each bar."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from classroom import access
from classroom.kinds import KINDS
from classroom.models import Assignment, SchoolClass, Work
from classroom.reports.marks import mark_charts
from classroom.reports.shapes import Bar, Chart, Entry

ENTRIES_A_PAGE = 40  # a whole class, for one assignment


@dataclass(frozen=True)
class Behind:
    work: Work
    entry: Entry


def counted_works(teacher: User, school_class: SchoolClass, assignment: Assignment | None) -> QuerySet[Work]:
    scope = {"assignment": assignment} if assignment else {"assignment__school_class": school_class}
    return still_counted(access.works(teacher).filter(**scope))


def still_counted(works: QuerySet[Work]) -> QuerySet[Work]:
    """Not what is excused, nor what is no longer set for its pupil."""
    links = Assignment.chosen_pupils.through.objects
    is_chosen = Exists(links.filter(assignment=OuterRef("assignment"), user=OuterRef("pupil")))
    return works.filter(Q(assignment__is_for_everyone=True) | is_chosen, is_excused=False)


def charts_for(works: QuerySet[Work], assignment: Assignment | None) -> list[Chart]:
    """The teacher's marks first. Some may have no bars yet."""
    kinds = [assignment.work_kind] if assignment else KINDS.values()
    of_kinds = (kind.charts(works.filter(assignment__item__kind=kind.name)) for kind in kinds)
    return [*mark_charts(works), *(chart for charts in of_kinds for chart in charts)]


def pupils_behind(bar: Bar, works: QuerySet[Work], page_number: str | None) -> tuple[Page, list[Behind]]:
    """In name order: the list is there to act on, and is no ranking."""
    entries = {entry.work_id: entry for entry in bar.entries}
    by_name = works.order_by("pupil", "-assignment__opens_at", "id")
    listed = [pk for pk in by_name.values_list("pk", flat=True) if pk in entries]
    page = Paginator(listed, ENTRIES_A_PAGE).get_page(page_number)
    return page, [Behind(work, entries[work.pk]) for work in by_name.filter(pk__in=page.object_list)]
