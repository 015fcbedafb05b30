from django.db import models
from django.utils import timezone

from classroom.models import Work


class ReadingNote(models.Model):
    """One step of the models' reading of a work. Losing it costs only time."""

    work = models.ForeignKey(Work, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=32)
    data = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["work", "key"], name="one_note_per_key")]

    def __str__(self) -> str:
        return f"note on {self.work_id}"
