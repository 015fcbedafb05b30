from django.db import models
from django.utils import timezone

from accounts.models import User
from classroom.models import SchoolClass
from jobs.models import ModelVersion, Purpose


class AuditEntry(models.Model):
    """One act of an admin. It points at people and never copies a name, so erasing a pupil leaves none."""

    class Act(models.TextChoices):
        INVITE_TEACHER = "invite_teacher", "Invited a teacher"
        INVITE_ADMIN = "invite_admin", "Invited an admin"
        CANCEL_INVITATIONS = "cancel_invitations", "Cancelled the open invitations"
        DEACTIVATE = "deactivate", "Deactivated"
        REACTIVATE = "reactivate", "Reactivated"
        RESET = "reset", "Made a password link for"
        REVOKE_TOKEN = "revoke_token", "Revoked an API token of"
        HAND_OVER = "hand_over", "Handed a class to"
        CHANGE_SCHOOL = "change_school", "Changed the school's settings"
        EXPORT = "export", "Exported the data of"
        ERASE = "erase", "Erased"
        RETRY = "retry", "Retried failed jobs"
        BACK_UP = "back_up", "Asked for a backup"
        RESTORE = "restore", "Restored a backup"
        ADAPT = "adapt", "Started adapting"
        ADD_MODEL = "add_model", "Added a model for"
        ACTIVATE_MODEL = "activate_model", "Activated a model for"
        ROLL_BACK = "roll_back", "Rolled back the model for"
        REMOVE_MODEL = "remove_model", "Removed a model for"
        RESCORE = "rescore", "Asked for rescoring of"
        EXPORT_RATINGS = "export_ratings", "Exported the teachers' ratings"
        CONNECT_LMS = "connect_lms", "Connected the LMS"
        CHANGE_LMS = "change_lms", "Changed the details of the LMS"
        SWITCH_OFF_LMS = "switch_off_lms", "Switched off the LMS"
        NEW_LMS_KEY = "new_lms_key", "Made a new key for the LMS connections"

    act = models.CharField(max_length=20, choices=Act)
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")  # none: a command
    subject = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    subject_number = models.BigIntegerField(null=True, help_text="The subject's id, which outlives them.")
    school_class = models.ForeignKey(SchoolClass, models.SET_NULL, null=True, related_name="+")
    detail = models.CharField(max_length=200, blank=True, help_text="Which model. Never a person's name.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.get_act_display()} {self.detail}".strip()


class Backup(models.Model):
    """Tells every machine of a backup whose file is on one of them."""

    is_nightly = models.BooleanField(default=False)
    made_at = models.DateTimeField(null=True, help_text="Empty until its job has run.")
    path = models.TextField(blank=True)
    machine = models.TextField(blank=True)
    size = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return self.path


class Adaptation(models.Model):
    """One run of *Adapt to our ratings*."""

    purpose = models.CharField(max_length=20, choices=Purpose)
    compared_with = models.CharField(max_length=100, blank=True, help_text="The version that was in use.")
    report = models.JSONField(null=True, help_text="Empty until its job has run.")
    version = models.ForeignKey(ModelVersion, models.SET_NULL, null=True, related_name="adaptations")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"adaptation of {self.purpose}"
