"""What teachers have deleted: recoverable for a while, then erased."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import ProtectedError, Q, QuerySet
from django.utils import timezone

from accounts.models import Role, User
from classroom import access, classes, transfers
from classroom.models import (
    Assignment,
    Comment,
    LibraryItem,
    Removal,
    Rubric,
    SavedComment,
    SchoolClass,
    Work,
)
from jobs.chores import Chore

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=30)


@dataclass(frozen=True)
class Shelf:
    """One kind of thing in the bin."""

    title: str
    rows: Callable[[User], QuerySet[Any]]  # the teacher's own, deleted or not
    where: Callable[[Any], object] = lambda _: ""

    def recoverable(self, teacher: User) -> QuerySet[Any]:
        return self.rows(teacher).filter(deleted_at__gt=timezone.now() - KEPT_FOR).order_by("-deleted_at")


def _in_classes(model: type[Assignment | Removal], teacher: User) -> QuerySet[Any]:
    return QuerySet(model).filter(school_class__in=access.classes(teacher)).select_related("school_class")


def _class_and_pupil(assignment: Assignment) -> str:
    """One pupil's copy has the same title as the class's assignment."""
    chosen = assignment.chosen_pupils.all()
    return f"{assignment.school_class}" + (f", only {chosen[0]}" if len(chosen) == 1 else "")


SHELVES = {
    "class": Shelf("Classes", lambda teacher: teacher.classes_taught.all()),
    "assignment": Shelf(
        "Assignments",
        lambda teacher: (
            _in_classes(Assignment, teacher).select_related("item").prefetch_related("chosen_pupils")
        ),
        _class_and_pupil,
    ),
    "pupil": Shelf(
        "Pupils",
        lambda teacher: _in_classes(Removal, teacher).select_related("pupil"),
        lambda removal: removal.school_class,
    ),
    "item": Shelf(
        "Prompts and exercises",
        lambda teacher: LibraryItem.objects.filter(
            Q(owner=teacher) | Q(pk__in=access.assignments(teacher).values("item"))
        ),
    ),
    "rubric": Shelf("Rubrics", lambda teacher: teacher.rubrics.all()),
    "comment": Shelf(
        "Comments",
        lambda teacher: Comment.objects.filter(work__in=access.works(teacher)).select_related(
            "work__pupil", "work__assignment__item"
        ),
        lambda comment: comment.work,
    ),
    "saved-comment": Shelf("Saved comments", lambda teacher: teacher.saved_comments.all()),
}


@dataclass(frozen=True)
class Binned:
    row: Any
    where: object

    @property
    def days_left(self) -> int:
        return (self.row.deleted_at + KEPT_FOR - timezone.now()).days + 1


def contents(teacher: User) -> list[tuple[str, str, list[Binned]]]:
    """The name, title and rows of each shelf that has any."""
    shelves = [
        (name, shelf.title, [Binned(row, shelf.where(row)) for row in shelf.recoverable(teacher)])
        for name, shelf in SHELVES.items()
    ]
    return [shelf for shelf in shelves if shelf[2]]


@transaction.atomic
def recover(row: Any) -> None:
    """With whatever it needs from the bin."""
    if isinstance(row, Removal):
        classes.enrol(row.school_class, row.pupil)
    elif isinstance(row, Assignment):
        transfers.recover_assignment(row)
        LibraryItem.objects.filter(pk=row.item_id).update(deleted_at=None)
    else:
        row.recover()
        if isinstance(row, SchoolClass) and not row.archived_at:
            running = row.assignments.filter(deleted_at=None)
            LibraryItem.objects.filter(pk__in=running.values("item")).update(deleted_at=None)


def purge() -> None:
    """Assignments go before the items that they protect. An item that is still assigned stays hidden."""
    for model in (Comment, SavedComment, Rubric, Removal, Assignment, SchoolClass, LibraryItem):
        expired: QuerySet[Any] = QuerySet(model).filter(deleted_at__lte=timezone.now() - KEPT_FOR)
        if model is LibraryItem:
            expired = expired.exclude(pk__in=Assignment.objects.values("item"))
        for pk in list(expired.values_list("pk", flat=True)):
            try:
                with transaction.atomic():  # one each, so that pupils' saves are never held up for long
                    if row := expired.select_for_update().filter(pk=pk).first():
                        _erase(row)
            except ProtectedError:
                logger.warning("%s %s is still in use, so it stays hidden.", model.__name__, pk)


def _erase(row: Any) -> None:
    pupils = []
    if isinstance(row, Removal):
        pupils = [row.pupil_id]
        row.school_class.targets.filter(pupil=row.pupil_id).delete()
        assignments = row.school_class.assignments.all()
        Work.objects.filter(assignment__in=assignments, pupil=row.pupil_id).delete()
        Assignment.chosen_pupils.through.objects.filter(
            assignment__in=assignments, user=row.pupil_id
        ).delete()
    elif isinstance(row, SchoolClass):
        pupils = [*row.pupils.values_list("pk", flat=True), *row.removals.values_list("pupil", flat=True)]
    row.delete()
    # An account goes with the last class that it had.
    User.objects.filter(pk__in=pupils, role=Role.PUPIL, memberships=None, removals=None, works=None).delete()


EMPTY_BIN = Chore("classroom.empty_bin", purge)
