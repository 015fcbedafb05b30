from django.db import models
from django.utils import timezone

LONG_TEXT_CHARS = 15_000  # about 2,500 words, which take a worker some seconds


class Priority(models.IntegerChoices):
    """The lowest goes first."""

    WAITING_USER = 10  # someone is watching the screen
    HANDED_IN = 20
    LONG_TEXT = 30  # either of those, but it would hold a worker for many seconds
    BACKLOG = 40  # any of those, but its owner already had a job waiting
    BULK = 50
    OVERTAKEN = 60  # for a check that a newer one has replaced on the screen
    READ_AHEAD = 70  # nobody has asked for it yet
    TRAINING = 90  # any long job: it runs in a process of its own, with no time limit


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
    owner_id = models.BigIntegerField(default=0, help_text="The user whose job it is, or 0.")
    class_id = models.BigIntegerField(default=0, help_text="Classes take turns; 0 is the rest of the school.")
    turn = models.PositiveIntegerField(default=0, help_text="How many jobs its owner already had waiting.")
    size = models.PositiveIntegerField(default=0, help_text="Characters to read, where that is known.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "target_id"], name="one_job_per_target")]
        indexes = [
            models.Index(fields=["state", "priority", "class_id", "turn", "due_at", "id"], name="job_order"),
            models.Index(fields=["owner_id", "state"], name="job_owner"),
            models.Index(fields=["finished_at"], name="job_finished_at"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.target_id}"


class ChoreState(models.Model):
    """When a daily chore is next due. Moving that time on is how a machine claims it."""

    name = models.CharField(max_length=60, unique=True)
    due_at = models.DateTimeField(default=timezone.now)
    done_at = models.DateTimeField(null=True)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name


class Heartbeat(models.Model):
    """When a background process was last known to be alive."""

    class Role(models.TextChoices):
        WORKER = "worker"
        SCHEDULER = "scheduler"
        LONG_JOBS = "long_jobs"

    role = models.CharField(max_length=10, choices=Role)
    host = models.CharField(max_length=255)
    pid = models.PositiveIntegerField()
    seen_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["host", "pid"], name="one_heartbeat_per_process")]

    def __str__(self) -> str:
        return f"{self.role} on {self.host}"


class Purpose(models.TextChoices):
    PARAPHRASE = "paraphrase", "Paraphrase ratings"
    HIGHLIGHTS = "highlights", "Essay highlights"


class ModelVersion(models.Model):
    """A school's own model. While a purpose has no active version, the shipped model serves it."""

    purpose = models.CharField(max_length=20, choices=Purpose)
    name = models.CharField(max_length=100, unique=True, help_text="What its results carry as their version.")
    kind = models.CharField(max_length=40)
    base = models.CharField(max_length=100, blank=True, help_text="The model that it was adapted from.")
    is_stored = models.BooleanField(default=False, help_text="False while its files are being written.")
    is_active = models.BooleanField(default=False)
    replaced = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="+", help_text="Where a rollback leads."
    )
    problem = models.TextField(blank=True, help_text="Why it was last refused.")
    created_at = models.DateTimeField(default=timezone.now)
    activated_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["purpose"], condition=models.Q(is_active=True), name="one_active_version"
            )
        ]

    def __str__(self) -> str:
        return self.name


class ModelFile(models.Model):
    version = models.ForeignKey(ModelVersion, models.CASCADE, related_name="files")
    name = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["version", "name"], name="one_file_per_name")]

    def __str__(self) -> str:
        return self.name


class ModelChunk(models.Model):
    """A piece of a file, so that neither a worker nor a backup holds a whole network in memory."""

    file = models.ForeignKey(ModelFile, models.CASCADE, related_name="chunks")
    position = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["file", "position"], name="one_chunk_per_position")]

    def __str__(self) -> str:
        return f"{self.file} {self.position}"
