"""What any box that a pupil types in must store, for `classroom.drafts` to save it."""

from typing import Any

from django.db import models
from django.utils import timezone

from classroom.models.base import ImmutableModel
from documents import count_words
from scoring import MAX_ESSAY_CHARS


def words_typed(text: str) -> int:
    """Roughly, in a text that is too long for any task: classmates would wait while those were counted."""
    return count_words(text) if len(text) <= MAX_ESSAY_CHARS else len(text.split())


class Box(models.Model):
    """A kind adds `text`, and points its `EarlierText` here with the related name `versions`."""

    revision = models.PositiveIntegerField(default=0)
    # The tab that saved last and its own count of edits: a save whose reply was lost is then no conflict.
    editor = models.CharField(max_length=40, blank=True)
    editor_sequence = models.PositiveIntegerField(default=0)

    text: Any

    class Meta:
        abstract = True

    def write(self, text: str, word_count: int) -> None:
        self.text = text

    def words_written(self) -> int:
        return words_typed(self.text)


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
