"""Where pupils stand with assignments. Everything here is derived from stored facts."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db import models
from django.utils import timezone

from accounts.models import User
from classroom import access
from classroom.models import Assignment, Membership, SchoolClass, Work


class Status(models.TextChoices):
    NOT_STARTED = "not_started", "Not started"
    WRITING = "writing", "Writing"
    HANDED_IN = "handed_in", "Handed in"
    RETURNED = "returned", "Returned"
    REVISING = "revising", "Revising"
    MARKED = "marked", "Marked"
    RELEASED = "released", "Released"
    EXCUSED = "excused", "Excused"


def status_of(work: Work | None) -> Status:
    if work is None:
        return Status.NOT_STARTED
    if work.is_excused:
        return Status.EXCUSED
    if work.returned_at:
        return Status.RETURNED if work.handed_in_at else Status.REVISING
    if work.released_at:
        return Status.RELEASED
    if work.handed_in_at:
        return Status.MARKED if work.marked_at else Status.HANDED_IN
    if work.active_at:
        return Status.WRITING
    return Status.MARKED if work.mark else Status.NOT_STARTED  # done on paper


@dataclass(frozen=True)
class Standing:
    assignment: Assignment
    pupil: User
    joined_at: datetime
    work: Work | None

    @property
    def status(self) -> Status:
        return status_of(self.work)

    @property
    def due_at(self) -> datetime | None:
        return self.work.due_at if self.work else self.assignment.due_at

    @property
    def is_expected(self) -> bool:
        """Not if it was due before the pupil joined the class, unless they took it up."""
        has_begun = bool(self.work and (self.work.active_at or self.work.mark))
        return has_begun or self.due_at is None or self.due_at >= self.joined_at

    @property
    def is_missing(self) -> bool:
        is_owed = self.is_expected and self.status in (Status.NOT_STARTED, Status.WRITING)
        is_marked = bool(self.work and self.work.mark)
        return is_owed and not is_marked and self.due_at is not None and self.due_at < timezone.now()

    @property
    def is_collectable(self) -> bool:
        """With the whole class's drafts. Not from a pupil who was given more time and still has it."""
        has_more_time = self.due_at and self.due_at != self.assignment.due_at and self.due_at > timezone.now()
        return self.status == Status.WRITING and not has_more_time

    @property
    def is_late(self) -> bool:
        if self.work is None or self.work.is_excused or not (self.work.finished_at and self.due_at):
            return False
        return self.joined_at <= self.due_at < self.work.finished_at


def class_standings(
    school_class: SchoolClass, assignments: Iterable[Assignment], only: User | None = None
) -> dict[int, list[Standing]]:
    """By assignment id, one for each pupil whom it is set for, in name order, or for `only` one."""
    by_id = {assignment.pk: assignment for assignment in assignments}
    members = school_class.memberships.select_related("pupil")
    members = members.order_by("pupil")
    links = Assignment.chosen_pupils.through.objects.filter(assignment__in=by_id)
    chosen = set(links.values_list("assignment", "user"))
    stored = Work.objects.filter(assignment__in=by_id)
    if only:
        members, stored = members.filter(pupil=only), stored.filter(pupil=only)
    works = {(work.assignment_id, work.pupil_id): work for work in stored}
    return {
        pk: [
            _standing(assignment, member, works.get((pk, member.pupil_id)))
            for member in members
            if assignment.is_for_everyone or (pk, member.pupil_id) in chosen
        ]
        for pk, assignment in by_id.items()
    }


def assignment_standings(assignment: Assignment) -> list[Standing]:
    return class_standings(assignment.school_class, [assignment])[assignment.pk]


def pupil_standings(pupil: User) -> list[Standing]:
    """Across the pupil's classes, as far as the pupil may see them."""
    members = {member.school_class_id: member for member in pupil.memberships.all()}
    works = {work.assignment_id: work for work in pupil.works.all()}
    return [
        _standing(assignment, members[assignment.school_class_id], works.get(assignment.pk))
        for assignment in access.assignments(pupil)
    ]


def _standing(assignment: Assignment, member: Membership, work: Work | None) -> Standing:
    if work:
        work.assignment, work.pupil = assignment, member.pupil  # saves two queries a row
    return Standing(assignment, member.pupil, member.joined_at, work)
