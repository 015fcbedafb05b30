import secrets

from django.db import models
from django.utils import timezone

from accounts.models import Role, User
from classroom.models import Assignment, LibraryItem, SchoolClass
from lms.addresses import origin_of

MAX_ID_CHARS = 255  # as the standard has it


class Platform(models.Model):
    """An LMS that the admin has connected."""

    name = models.CharField(max_length=80)
    issuer = models.CharField(max_length=MAX_ID_CHARS)
    client_id = models.CharField(max_length=MAX_ID_CHARS)
    deployments = models.JSONField(default=list)
    sites = models.JSONField(default=list, help_text="The origins of its pages and services.")
    login_url = models.TextField()
    token_url = models.TextField()
    keys_url = models.TextField()
    audience = models.CharField(max_length=MAX_ID_CHARS, blank=True, help_text="If not the token address.")
    is_on = models.BooleanField(default=True)
    invitation = models.CharField(max_length=64, blank=True, help_text="The link that it has used up.")
    public_keys = models.JSONField(default=list)
    keys_read_at = models.DateTimeField(null=True)
    launched_at = models.DateTimeField(null=True)
    last_refusal = models.TextField(blank=True, help_text="Of a launch that it had really signed.")

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.UniqueConstraint(fields=["issuer", "client_id"], name="one_platform_per_client")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def origins(self) -> list[str]:
        """All that may frame us, and all that we call."""
        urls = (*self.sites, self.login_url, self.token_url, self.keys_url)
        return sorted(set(filter(None, map(origin_of, urls))))


class SigningKey(models.Model):
    """Draftlight's own. The private half is sealed with the site's secret key."""

    public = models.JSONField()
    sealed_key = models.TextField()

    def __str__(self) -> str:
        return self.public["kid"]


class Identity(models.Model):
    """Someone who both teaches and learns in the LMS has an account for each."""

    issuer = models.CharField(max_length=MAX_ID_CHARS)
    subject = models.CharField(max_length=MAX_ID_CHARS)
    role = models.CharField(max_length=10, choices=Role)
    user = models.ForeignKey(User, models.CASCADE, related_name="lms_identities")
    name = models.TextField(blank=True, help_text="As last heard, so that only a change there renames here.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject", "role"], name="one_lms_identity")]

    def __str__(self) -> str:
        return f"{self.subject} at {self.issuer}"


class Course(models.Model):
    platform = models.ForeignKey(Platform, models.CASCADE, related_name="courses")
    context_id = models.CharField(max_length=MAX_ID_CHARS)
    title = models.TextField(help_text="As last heard.")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="lms_courses")
    roster_url = models.TextField(blank=True)
    roster_problem = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["platform", "context_id"], name="one_class_per_course")
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def is_running(self) -> bool:
        return not (self.school_class.archived_at or self.school_class.deleted_at)


class Member(models.Model):
    """Someone whom the course brought into its class. The roster removes nobody else."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="members")
    identity = models.ForeignKey(Identity, models.CASCADE, related_name="members")
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "identity"], name="one_course_member")]

    def __str__(self) -> str:
        return f"{self.identity} in {self.course}"


def new_choice_code() -> str:
    return secrets.token_hex(16)


class Choice(models.Model):
    """What a teacher picked. The LMS keeps its code in the activity, and copies that with the course."""

    code = models.CharField(max_length=32, unique=True, default=new_choice_code)
    issuer = models.CharField(max_length=MAX_ID_CHARS)
    item = models.ForeignKey(LibraryItem, models.CASCADE, related_name="+")
    scale = models.CharField(max_length=20, blank=True)

    def __str__(self) -> str:
        return str(self.item)


class Task(models.Model):
    """A choice, as it is set in one course."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="tasks")
    choice = models.ForeignKey(Choice, models.SET_NULL, null=True, related_name="tasks")
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="lms_tasks")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "choice"], name="one_task_per_choice")]

    def __str__(self) -> str:
        return f"{self.assignment} in {self.course}"


class Column(models.Model):
    """A task's place in the LMS's gradebook. An activity that is duplicated has a second one."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="columns")
    link_id = models.CharField(max_length=MAX_ID_CHARS)
    url = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["task", "link_id"], name="one_column_per_link")]

    def __str__(self) -> str:
        return str(self.task)


class SentMark(models.Model):
    """The last thing that we tried to put in one cell. Until it is confirmed, the cell may hold anything."""

    column = models.ForeignKey(Column, models.CASCADE, related_name="sent_marks")
    identity = models.ForeignKey(Identity, models.CASCADE, related_name="sent_marks")
    score = models.CharField(max_length=40, blank=True, help_text="Such as 7/10. Empty clears the cell.")
    is_confirmed = models.BooleanField(default=False)
    problem = models.TextField(blank=True)
    failures = models.PositiveSmallIntegerField(default=0)
    next_try_at = models.DateTimeField(null=True, help_text="Empty once it is given up.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["column", "identity"], name="one_sent_mark")]

    def __str__(self) -> str:
        return self.score


class Launch(models.Model):
    """A launch whose signature held. Its nonce is kept so that it cannot be played again."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="launches")
    nonce = models.CharField(max_length=64, unique=True)
    token_hash = models.CharField(max_length=64, unique=True)
    browser_hash = models.CharField(max_length=64)
    frame_hash = models.CharField(max_length=64, blank=True, db_index=True)
    arrival = models.JSONField(default=dict, help_text="Emptied when it is used.")
    # Only for choosing a task
    return_to = models.JSONField(default=dict)
    teacher = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    choice = models.ForeignKey(Choice, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"launch at {self.created_at}"
