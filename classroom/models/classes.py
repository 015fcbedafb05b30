from django.db import models
from django.utils import timezone

from accounts.models import User
from classroom.models.base import MAX_TITLE_CHARS, Recoverable


class SchoolClass(Recoverable):
    name = models.CharField(max_length=MAX_TITLE_CHARS)
    teachers = models.ManyToManyField(User, related_name="classes_taught")
    pupils = models.ManyToManyField(User, through="Membership", related_name="classes")
    join_code = models.CharField(max_length=12, unique=True, null=True)  # noqa: DJ001  (closed: no code)
    archived_at = models.DateTimeField(null=True)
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


class Removal(Recoverable):
    """What is left of a membership while the pupil is in the bin. Their work stays where it was."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="removals")
    pupil = models.ForeignKey(User, models.CASCADE, related_name="removals")
    joined_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["school_class", "pupil"], name="one_removal")]

    def __str__(self) -> str:
        return str(self.pupil)


class Target(models.Model):
    """What a teacher asks a pupil to aim for. Each edit is a new row, and the newest counts."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="targets")
    pupil = models.ForeignKey(User, models.CASCADE, related_name="targets")
    text = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text
