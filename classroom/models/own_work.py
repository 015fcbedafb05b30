from django.db import models
from django.utils import timezone

from classroom.models.assignments import Work
from classroom.models.history import HandIn


class Shingle(models.Model):
    """The digest of a few words in a row. Looking these up spares comparing every pair of hand-ins."""

    hand_in = models.ForeignKey(HandIn, models.CASCADE, related_name="shingles")
    digest = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["digest", "hand_in"])]

    def __str__(self) -> str:
        return f"shingle {self.digest}"


class Overlap(models.Model):
    """Holds offsets and no words, so nothing of an erased pupil's stays with the other."""

    first = models.ForeignKey(HandIn, models.CASCADE, related_name="+")
    second = models.ForeignKey(HandIn, models.CASCADE, related_name="+")
    passages = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="one_overlap_per_pair")]

    def __str__(self) -> str:
        return f"overlap {self.pk}"


class Paste(models.Model):
    work = models.ForeignKey(Work, models.CASCADE, related_name="pastes")
    words = models.PositiveIntegerField()
    key = models.CharField(max_length=40, help_text="The browser's, so that sending it again adds nothing.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["work", "key"], name="one_paste_per_key")]

    def __str__(self) -> str:
        return f"{self.words} words"
