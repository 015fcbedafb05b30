"""What any box that a pupil types in must store, for `classroom.drafts` to save it."""

from django.db import models
from django.utils import timezone

from classroom.models.base import ImmutableModel


class Box(models.Model):
    """A kind adds `text`, and points its `EarlierText` here with the related name `versions`."""

    revision = models.PositiveIntegerField(default=0)
    # The tab that saved last and its own count of edits: a save whose reply was lost is then no conflict.
    editor = models.CharField(max_length=40, blank=True)
    editor_sequence = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True


class EarlierText(ImmutableModel):
    """A text that the pupil can bring back."""

    text = models.TextField()
    word_count = models.PositiveIntegerField()
    late_for_revision = models.PositiveIntegerField(
        null=True, help_text="Set if it arrived after the box was handed in, at that revision."
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
