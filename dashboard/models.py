from django.db import models
from django.utils import timezone

from accounts.models import User
from classroom.models import SchoolClass


class AuditEntry(models.Model):
    """One act of an admin. It points at people and never copies a name, so erasing a pupil leaves none."""

    class Act(models.TextChoices):
        INVITE_TEACHER = "invite_teacher", "Invited a teacher"
        INVITE_ADMIN = "invite_admin", "Invited an admin"
        CANCEL_INVITATIONS = "cancel_invitations", "Cancelled the open invitations"
        DEACTIVATE = "deactivate", "Deactivated"
        REACTIVATE = "reactivate", "Reactivated"
        RESET = "reset", "Made a password link for"
        HAND_OVER = "hand_over", "Handed a class to"
        CHANGE_SCHOOL = "change_school", "Changed the school's name or time zone"
        EXPORT = "export", "Exported the data of"
        ERASE = "erase", "Erased"
        RETRY = "retry", "Retried failed jobs"
        BACK_UP = "back_up", "Asked for a backup"
        RESTORE = "restore", "Restored a backup"

    act = models.CharField(max_length=20, choices=Act)
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")  # none: a command
    subject = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    subject_number = models.BigIntegerField(null=True, help_text="The subject's id, which outlives them.")
    school_class = models.ForeignKey(SchoolClass, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.get_act_display()


class Backup(models.Model):
    """Tells every machine of a backup whose file is on one of them."""

    is_nightly = models.BooleanField(default=False)
    made_at = models.DateTimeField(null=True, help_text="Empty until its job has run.")
    path = models.TextField(blank=True)
    machine = models.TextField(blank=True)
    size = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return self.path
