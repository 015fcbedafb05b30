from django.db import models
from django.utils import timezone

from accounts.models import User
from classroom.models import Assignment
from essays.models.writing import Submission


class Pile(models.Model):
    """One upload of essays that were written elsewhere."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="piles")
    created_at = models.DateTimeField(default=timezone.now)
    confirmed_at = models.DateTimeField(null=True)
    unpacked_bytes = models.PositiveBigIntegerField(default=0, help_text="What its ZIPs have given so far.")
    submissions = models.ManyToManyField(Submission, related_name="+")

    def __str__(self) -> str:
        return f"pile for {self.assignment}"


class PileFile(models.Model):
    """A file that waits to be read. Reading it deletes it."""

    pile = models.ForeignKey(Pile, models.CASCADE, related_name="files")
    name = models.TextField()
    data = models.BinaryField()
    checksum = models.CharField(max_length=64, help_text="SHA-256")

    def __str__(self) -> str:
        return self.name


class PileEssay(models.Model):
    """A `documents.documents.Document` that waits for the teacher to say whose it is."""

    pile = models.ForeignKey(Pile, models.CASCADE, related_name="essays")
    source = models.TextField()
    text = models.TextField(blank=True)
    word_count = models.PositiveIntegerField(default=0)
    author = models.TextField(null=True)  # noqa: DJ001  (not from a spreadsheet, as against an empty cell)
    header = models.TextField(blank=True)
    problem = models.TextField(blank=True)
    pupil = models.ForeignKey(
        User,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="Whose it is, while it waits to be handed in.",
    )

    def __str__(self) -> str:
        return self.source
