from django.db import models
from django.utils import timezone

from accounts.models import User
from classroom.models import Box, EarlierText, HandIn, ImmutableModel, LibraryItem, Work
from scoring import DIMENSIONS


class Exercise(LibraryItem):
    passage = models.TextField(blank=True)
    kept_terms = models.JSONField(default=list, help_text="Terms that may stay as they are.")


class Sentence(models.Model):
    """Its text never changes. An edit retires it and adds another, so attempts keep their source."""

    exercise = models.ForeignKey(Exercise, models.CASCADE, related_name="sentences")
    text = models.TextField(editable=False)
    position = models.PositiveSmallIntegerField()
    model_answer = models.TextField(blank=True)
    is_retired = models.BooleanField(default=False)
    replaced_by = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="+", help_text="Its next wording, if it was edited."
    )

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.text


class Attempt(ImmutableModel):
    work = models.ForeignKey(Work, models.CASCADE, related_name="attempts")
    sentence = models.ForeignKey(Sentence, models.PROTECT, related_name="attempts")
    text = models.TextField()
    kept_terms = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)
    model_answers = models.JSONField(default=list, help_text="Those that the pupil could have seen by then.")

    def __str__(self) -> str:
        return self.text


class HandedInAnswer(ImmutableModel):
    hand_in = models.ForeignKey(HandIn, models.CASCADE, related_name="+")
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.attempt)


class AttemptResult(ImmutableModel):
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="results")
    model_version = models.CharField(max_length=100)
    turn = models.PositiveSmallIntegerField(
        default=0, help_text="How often this version had scored it before."
    )
    semantic = models.FloatField()
    lexical = models.FloatField()
    syntactic = models.FloatField()
    quality = models.FloatField()
    finding = models.CharField(max_length=40)
    feedback = models.JSONField()
    hint = models.TextField()
    source_marks = models.JSONField()
    paraphrase_marks = models.JSONField()
    uncertainty = models.FloatField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["attempt", "model_version", "turn"], name="one_rating_per_turn")
        ]

    def __str__(self) -> str:
        return f"rating of {self.attempt}"


class TeacherRating(models.Model):
    """A teacher's own score, kept as training data. The newest for a dimension counts."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="teacher_ratings")
    teacher = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    dimension = models.CharField(max_length=10, choices=[(name, name) for name in DIMENSIONS])
    score = models.PositiveSmallIntegerField()
    is_blind = models.BooleanField(default=False, help_text="Given in the queue, with the model's hidden.")
    created_at = models.DateTimeField(default=timezone.now)
    shared_at = models.DateTimeField(null=True, help_text="When it was passed on to the pupil.")
    is_reply = models.BooleanField(default=False, help_text="It answers “I think mine is right”.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.dimension} {self.score}"


class SentenceState(Box):
    """What a pupil has typed and chosen for one sentence, besides attempts."""

    work = models.ForeignKey(Work, models.CASCADE, related_name="sentence_states")
    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="+")
    draft = models.TextField(blank=True)
    took_hint = models.BooleanField(default=False)
    skipped = models.BooleanField(default=False)
    defended = models.ForeignKey(
        Attempt, models.SET_NULL, null=True, related_name="+", help_text="“I think mine is right”"
    )
    saw_model_answer = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["work", "sentence"], name="one_state_per_sentence")]

    def __str__(self) -> str:
        return f"{self.work}: {self.sentence}"

    @property
    def text(self) -> str:
        return self.draft

    @text.setter
    def text(self, text: str) -> None:
        self.draft = text


class AnswerVersion(EarlierText):
    state = models.ForeignKey(SentenceState, models.CASCADE, related_name="versions")

    def __str__(self) -> str:
        return self.text


class Trial(models.Model):
    """An answer that a teacher tries. Only the last one for a sentence is kept."""

    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="trials")
    text = models.TextField()
    result = models.JSONField(null=True)

    def __str__(self) -> str:
        return self.text
