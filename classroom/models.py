from typing import TYPE_CHECKING

from django.db import models
from django.utils import timezone

from accounts.models import User
from classroom.kinds import KINDS

if TYPE_CHECKING:
    from classroom.kinds import WorkKind

MAX_TITLE_CHARS = 120


class SchoolClass(models.Model):
    name = models.CharField(max_length=MAX_TITLE_CHARS)
    teachers = models.ManyToManyField(User, related_name="classes_taught")
    pupils = models.ManyToManyField(User, through="Membership", related_name="classes")
    join_code = models.CharField(max_length=12, unique=True, null=True)  # noqa: DJ001  (closed codes must not collide)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="memberships")
    pupil = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["school_class", "pupil"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.pupil} in {self.school_class}"


class Assignment(models.Model):
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="assignments")
    kind = models.CharField(max_length=20)
    title = models.CharField(max_length=MAX_TITLE_CHARS)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at", "-id"]

    def __str__(self) -> str:
        return self.title

    @property
    def work_kind(self) -> "WorkKind":
        return KINDS[self.kind]


class Work(models.Model):
    """One pupil's work on one assignment. The assignment's kind keeps the content."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="works")
    pupil = models.ForeignKey(User, models.CASCADE, related_name="works")
    active_at = models.DateTimeField(null=True, help_text="When the pupil last wrote; empty until they do.")
    handed_in_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "pupil"], name="one_work_per_pupil")]

    def __str__(self) -> str:
        return f"{self.pupil}: {self.assignment}"
