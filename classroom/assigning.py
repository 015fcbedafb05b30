"""Setting work, and changing it for a class or for one pupil."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from classroom import work as works
from classroom.errors import Refused
from classroom.models import Assignment, LibraryItem, SchoolClass, Work


@transaction.atomic
def assign(
    item: LibraryItem, school_class: SchoolClass, pupils: Iterable[User] = (), **rules: Any
) -> Assignment:
    """`rules` are fields of the assignment. With no `pupils` it is for everyone, latecomers too."""
    assignment = Assignment(item=item, school_class=school_class)
    change(assignment, pupils, **rules)
    return assignment


@transaction.atomic
def change(assignment: Assignment, pupils: Iterable[User] = (), **rules: Any) -> None:
    """With no `pupils` it is for everyone, unless `is_for_everyone` is given as false."""
    pupils = list(pupils)
    for name, value in rules.items():
        setattr(assignment, name, value)
    assignment.opens_at = assignment.opens_at or timezone.now()
    if assignment.due_at and assignment.due_at <= assignment.opens_at:
        raise Refused("The due time must come after the opening time.")
    assignment.is_for_everyone = not pupils and rules.get("is_for_everyone", True)
    assignment.save()
    assignment.chosen_pupils.set(pupils)


def extend(work: Work, until: datetime | None) -> None:
    works.update(work, extended_to=until)


def extend_by_days(work: Work, days: int) -> None:
    """Keeps the time on the school's clocks, also across a clock change."""
    due_at = work.due_at
    if due_at is None:
        raise Refused("This assignment has no due time to extend.")
    extend(work, timezone.localtime(due_at) + timedelta(days=days))


def excuse(work: Work, *, excused: bool = True) -> None:
    works.update(work, is_excused=excused)
