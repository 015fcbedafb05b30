from django.db import models

from accounts.models import User
from classroom.models.base import MAX_TITLE_CHARS, Recoverable


class Rubric(Recoverable):
    """In a teacher's library. An assignment holds a copy of its own."""

    owner = models.ForeignKey(User, models.PROTECT, related_name="rubrics")
    title = models.CharField(max_length=MAX_TITLE_CHARS)
    grid = models.JSONField(help_text="See `classroom.rubrics.grid`.")
    is_shared = models.BooleanField(default=False)

    class Meta:
        ordering = ["title", "id"]

    def __str__(self) -> str:
        return self.title
