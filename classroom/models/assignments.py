from datetime import datetime

from django.db import models
from django.utils import timezone

from accounts.models import User
from classroom.kinds import KINDS, WorkKind
from classroom.models.base import MAX_TITLE_CHARS, Recoverable
from classroom.models.classes import SchoolClass
from classroom.models.rubrics import Rubric

MAX_MARK_CHARS = 30


class LibraryItem(Recoverable):
    """Something to assign. Each kind of work extends it: a prompt, an exercise."""

    kind = models.CharField(max_length=20)
    owner = models.ForeignKey(User, models.PROTECT, related_name="library_items")
    title = models.CharField(max_length=MAX_TITLE_CHARS)
    summary = models.TextField(blank=True, help_text="Its own text, for lists and search.")
    is_shared = models.BooleanField(default=False)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return self.title

    @property
    def work_kind(self) -> "WorkKind[Work, LibraryItem]":
        return KINDS[self.kind]


def every_hint_kind() -> list[str]:
    return ["spelling", "punctuation", "grammar"]


class Assignment(Recoverable):
    class WordLevel(models.TextChoices):
        ANY = "any", "All the top words"
        LEARNER = "learner", "Easier words, for learners of English"
        YOUNG = "young", "A few easy words, for young writers"

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="assignments")
    item = models.ForeignKey(LibraryItem, models.PROTECT, related_name="assignments")
    is_for_everyone = models.BooleanField(default=True)
    chosen_pupils = models.ManyToManyField(User, related_name="+", blank=True)
    opens_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True)
    try_limit = models.PositiveSmallIntegerField(
        null=True, help_text="Checks of an essay; tries at a sentence."
    )
    holds_feedback = models.BooleanField(default=False)
    scale = models.CharField(
        max_length=200, blank=True, help_text="The top mark, or grades with commas between."
    )
    hint_kinds = models.JSONField(default=every_hint_kind, help_text="Those that pupils get. None in a test.")
    word_level = models.CharField(max_length=10, choices=WordLevel, default=WordLevel.ANY)
    time_limit = models.PositiveSmallIntegerField(null=True, help_text="In minutes, from the pupil's start.")
    notes_pastes = models.BooleanField(default=False)
    rubric = models.JSONField(default=dict, help_text="Empty, or a copy of a rubric's grid.")
    rubric_source = models.ForeignKey(Rubric, models.SET_NULL, null=True, related_name="assignments")

    class Meta:
        ordering = ["-opens_at", "-id"]

    def __str__(self) -> str:
        return self.item.title

    @property
    def work_kind(self) -> "WorkKind[Work, LibraryItem]":
        return self.item.work_kind

    @property
    def pupils_hint_kinds(self) -> list[str]:
        return [] if self.holds_feedback else self.hint_kinds

    @property
    def is_open(self) -> bool:
        return self.opens_at <= timezone.now()


class Work(models.Model):
    """One pupil's work on one assignment. The assignment's kind keeps the content."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="works")
    pupil = models.ForeignKey(User, models.CASCADE, related_name="works")
    active_at = models.DateTimeField(null=True, help_text="When the pupil last wrote; empty until they do.")
    handed_in_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True, help_text="Decides lateness; a revision leaves it alone.")
    extended_to = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True, help_text="Only under a time limit.")
    extra_minutes = models.PositiveSmallIntegerField(default=0)
    is_excused = models.BooleanField(default=False)
    mark = models.CharField(max_length=MAX_MARK_CHARS, blank=True)
    note = models.TextField(blank=True, help_text="The teacher's comment on the whole.")
    levels = models.JSONField(default=list, help_text="The teacher's judgement on each criterion.")
    own_levels = models.JSONField(default=list, help_text="The pupil's.")
    marked_at = models.DateTimeField(null=True, help_text="Empty while it is in the marking queue.")
    returned_at = models.DateTimeField(null=True, help_text="Set from a return until the next hand-in.")
    released_at = models.DateTimeField(null=True)
    seen_at = models.DateTimeField(null=True, help_text="When the pupil opened what was released.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "pupil"], name="one_work_per_pupil")]

    def __str__(self) -> str:
        return f"{self.pupil}: {self.assignment}"

    @property
    def due_at(self) -> datetime | None:
        """More time is never less than the class has."""
        return max(filter(None, (self.extended_to, self.assignment.due_at)), default=None)

    @property
    def is_with_pupil(self) -> bool:
        """Whether the teacher has passed their comments on."""
        return bool(self.released_at or self.returned_at)

    @property
    def shows_feedback(self) -> bool:
        return self.is_with_pupil or not self.assignment.holds_feedback


class Comment(Recoverable):
    """A teacher's comment on some words. They are `start` to `end` of the text that `anchor` names."""

    work = models.ForeignKey(Work, models.CASCADE, related_name="comments")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    anchor = models.CharField(max_length=40, help_text="Which text, in the terms of the work's kind.")
    start = models.PositiveIntegerField(default=0)
    end = models.PositiveIntegerField(default=0)
    quote = models.TextField()
    text = models.TextField()
    code = models.CharField(max_length=10, blank=True, help_text="The short code that it was given by.")
    replies = models.JSONField(default=list, help_text="The pupil's, as texts.")
    has_unread_reply = models.BooleanField(default=False)
    done_at = models.DateTimeField(null=True, help_text="When the pupil ticked it.")
    shared_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text


class SavedComment(Recoverable):
    owner = models.ForeignKey(User, models.CASCADE, related_name="saved_comments")
    text = models.TextField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text
