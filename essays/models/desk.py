from django.db import models
from django.utils import timezone

from classroom.models import Box, EarlierText, ImmutableModel, Work
from essays.models.writing import SentenceRemark, Submission


class HintList(ImmutableModel):
    """Every hint on one text, of every kind. Who sees which is decided when they are shown."""

    submission = models.OneToOneField(Submission, models.CASCADE, related_name="hint_list")
    model_version = models.CharField(max_length=100)
    hints = models.JSONField(help_text="start, end, kind, rule, message, suggestions and sureness of each")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"hints on {self.submission}"


class IgnoredHint(SentenceRemark):
    rule = models.CharField(max_length=40)


class Plan(Box):
    """The pupil's notes before writing. They are saved as a draft is, and never judged."""

    work = models.OneToOneField(Work, models.CASCADE, primary_key=True, related_name="plan")
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"plan of {self.work}"


class PlanVersion(EarlierText):
    plan = models.ForeignKey(Plan, models.CASCADE, related_name="versions")

    def __str__(self) -> str:
        return f"version of {self.plan}"
