"""What happened to a work: each hand-in, and each mark."""

from django.db import models
from django.utils import timezone

from accounts.models import User
from classroom.models.assignments import MAX_MARK_CHARS, Work
from classroom.models.base import ImmutableModel


class HandIn(models.Model):
    """It stays on record when the work is taken back or revised."""

    COMPARING_JOB = "classroom.compare_hand_in"

    work = models.ForeignKey(Work, models.CASCADE, related_name="hand_ins")
    anchor = models.CharField(
        max_length=40, blank=True, help_text="Its text, in the terms of the work's kind."
    )
    is_collected = models.BooleanField(default=False, help_text="A teacher took it, so no pupil can undo it.")
    answers_return_at = models.DateTimeField(null=True, help_text="Set for a revision.")
    created_at = models.DateTimeField(default=timezone.now)
    compared_at = models.DateTimeField(null=True, help_text="With the school's other hand-ins.")

    class Meta:
        ordering = ["created_at", "id"]

    def __str__(self) -> str:
        return f"hand-in of {self.work}"


class Mark(ImmutableModel):
    """One saving of the mark and the comment on the whole. `Work` repeats the newest, for lists."""

    work = models.ForeignKey(Work, models.CASCADE, related_name="marks")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    hand_in = models.ForeignKey(
        HandIn, models.CASCADE, null=True, related_name="marks", help_text="Empty for a draft, or paper."
    )
    mark = models.CharField(max_length=MAX_MARK_CHARS, blank=True)
    scale = models.CharField(max_length=200, blank=True, help_text="The assignment's, at the time.")
    note = models.TextField(blank=True)
    levels = models.JSONField(default=list)
    created_at = models.DateTimeField(
        default=timezone.now, null=True, help_text="Empty where a mark from before the history kept no time."
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"mark of {self.work}"
