"""The life of a pupil's work, whatever its kind."""

from dataclasses import dataclass

from django.db import models
from django.utils import timezone

from accounts.models import User
from classroom.errors import Refused
from classroom.models import Assignment, Work


class Status(models.TextChoices):
    NOT_STARTED = "not_started", "Not started"
    WRITING = "writing", "Writing"
    HANDED_IN = "handed_in", "Handed in"


def status_of(work: Work | None) -> Status:
    if work is None or work.active_at is None:
        return Status.NOT_STARTED
    return Status.HANDED_IN if work.handed_in_at else Status.WRITING


@dataclass(frozen=True)
class Standing:
    """Where one pupil is with one assignment."""

    assignment: Assignment
    pupil: User
    work: Work | None

    @property
    def status(self) -> Status:
        return status_of(self.work)


def class_standings(assignment: Assignment) -> list[Standing]:
    works = {work.pupil_id: work for work in assignment.works.all()}
    return [
        Standing(assignment, pupil, works.get(pupil.pk)) for pupil in assignment.school_class.pupils.all()
    ]


def open_work(assignment: Assignment, pupil: User) -> Work:
    return Work.objects.get_or_create(assignment=assignment, pupil=pupil)[0]


def lock(work: Work) -> None:
    """Re-reads the work, and holds off other changes to it until the transaction ends."""
    work.refresh_from_db(from_queryset=Work.objects.select_for_update())


def require_open(work: Work) -> None:
    if work.handed_in_at:
        raise Refused("You have handed this in already.")


def note_activity(work: Work) -> None:
    work.active_at = timezone.now()
    work.save(update_fields=["active_at"])


def mark_handed_in(work: Work) -> None:
    work.handed_in_at = timezone.now()
    work.save(update_fields=["handed_in_at"])


def reopen(work: Work) -> None:
    """Lets the pupil go on. What they handed in stays on record."""
    work.handed_in_at = None
    work.save(update_fields=["handed_in_at"])
