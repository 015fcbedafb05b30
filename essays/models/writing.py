from typing import Any

from django.db import models
from django.utils import timezone

from accounts.models import User
from accounts.prepared import Prepared
from classroom.models import Box, EarlierText, ImmutableModel, Work
from documents import count_words
from essays.models.prompts import PromptVersion


class Draft(Box):
    work = models.OneToOneField(Work, models.CASCADE, primary_key=True, related_name="draft")
    text = models.TextField(blank=True)
    word_count = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"draft of {self.work}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.word_count = count_words(self.text)
        super().save(*args, **kwargs)

    def write(self, text: str, word_count: int) -> None:
        self.text, self.word_count = text, word_count

    def words_written(self) -> int:
        return self.word_count


class DraftVersion(EarlierText):
    draft = models.ForeignKey(Draft, models.CASCADE, related_name="versions")

    def __str__(self) -> str:
        return f"version of {self.draft}"


class Submission(ImmutableModel):
    """A text sent for feedback: a check, or a hand-in."""

    work = models.ForeignKey(Work, models.CASCADE, related_name="submissions")
    version = models.ForeignKey(PromptVersion, models.PROTECT, related_name="submissions")
    text = models.TextField()
    word_count = models.PositiveIntegerField()
    is_hand_in = models.BooleanField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"submission for {self.work}"

    def latest_result(self) -> "Result | None":
        if "results" not in getattr(self, "_prefetched_objects_cache", ()):
            return _NEWEST_RESULT.first(self.pk)
        return max(self.results.all(), key=lambda result: result.pk, default=None)


class Result(ImmutableModel):
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="results")
    model_version = models.CharField(max_length=100)
    turn = models.PositiveSmallIntegerField(
        default=0, help_text="How often this version had scored it before."
    )
    verdict = models.CharField(max_length=20)
    relevance = models.FloatField()
    advisories = models.JSONField()
    sentences = models.JSONField(help_text="start, end, relevance and label of each")
    points = models.JSONField()
    task = models.JSONField(
        default=dict, help_text="Whether it answers the task; empty if that was not checked."
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["submission", "model_version", "turn"], name="one_result_per_turn"
            )
        ]

    def __str__(self) -> str:
        return f"result of {self.submission}"


_NEWEST_RESULT = Prepared(lambda pk: Result.objects.filter(submission=pk).order_by("-id")[:1])


class SentenceRemark(models.Model):
    """Made on one submission, it follows its words into the work's other drafts."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="%(class)ss")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    sentence = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.sentence


class Objection(SentenceRemark):
    """The pupil's "I think this fits"."""


class Correction(SentenceRemark):
    """A teacher's dismissed or added highlight. The newest one for a sentence counts."""

    teacher = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    is_off_topic = models.BooleanField()
    is_reply = models.BooleanField(
        default=False, help_text="It upholds a highlight that the pupil objected to."
    )
    shared_at = models.DateTimeField(null=True)
