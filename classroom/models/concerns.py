from django.db import models
from django.utils import timezone

from accounts.models import User
from classroom.models.assignments import Work


class Concern(models.Model):
    """Writing that may tell of harm. It holds its own copy, so it stays if the pupil deletes the words."""

    work = models.ForeignKey(Work, models.CASCADE, related_name="concerns")
    text = models.TextField()
    stretches = models.JSONField(help_text="start and end of each sentence that it is about")
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True, db_index=True)
    read_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"concern {self.pk}"  # names reach logs
