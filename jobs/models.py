from django.db import models
from django.utils import timezone


class Priority(models.IntegerChoices):
    """The lowest goes first."""

    WAITING_USER = 10  # someone is watching the screen
    HANDED_IN = 20
    BULK = 50
    TRAINING = 90


class Job(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    kind = models.CharField(max_length=40)
    target_id = models.BigIntegerField(help_text="The row to work on; the kind says of which table.")
    priority = models.PositiveSmallIntegerField(choices=Priority)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    progress = models.FloatField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)
    lease = models.UUIDField(null=True)
    lease_expires_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "target_id"], name="one_job_per_target")]
        indexes = [models.Index(fields=["state", "priority", "id"])]

    def __str__(self) -> str:
        return f"{self.kind} {self.target_id}"
