from dataclasses import dataclass
from typing import cast

from django.db import models

import scoring
from accounts.prepared import Prepared
from classroom.models import Assignment, ImmutableModel, LibraryItem
from documents import fold
from essays.models.pictures import ShownPicture


@dataclass(frozen=True)
class TopWord:
    word: str
    meaning: str = ""
    example: str = ""


class Prompt(LibraryItem):
    """A prompt's identity. What it says is in its versions."""

    def current_version(self) -> "PromptVersion":
        return self.versions.select_related("analysis").latest("id")


class PromptVersion(ImmutableModel):
    """Everything that a text is judged against. An edit adds a version, so earlier work keeps its own."""

    class Strictness(models.TextChoices):
        GENTLE = "gentle"
        NORMAL = "normal"
        STRICT = "strict"

    prompt = models.ForeignKey(Prompt, models.CASCADE, related_name="versions")
    text = models.TextField()
    passage = models.TextField(blank=True)
    min_words = models.PositiveIntegerField(null=True)
    max_words = models.PositiveIntegerField(null=True)
    strictness = models.CharField(max_length=10, choices=Strictness, default=Strictness.NORMAL)
    pinned_words = models.JSONField(default=list)
    added_words = models.JSONField(default=list)
    removed_words = models.JSONField(default=list)
    points = models.JSONField(null=True, help_text="Empty until the teacher edits those found in the text.")
    samples = models.JSONField(default=list, help_text="The teacher's answers. No pupil may see them.")
    starters = models.JSONField(default=list, help_text="Beginnings of sentences, for pupils to use.")
    pictures = models.JSONField(default=list, help_text="checksum, description, width and height of each")
    meanings = models.JSONField(default=list, help_text="word, meaning and example, where a teacher gave any")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.prompt} ({self.created_at:%Y-%m-%d %H:%M})"

    def for_scoring(self) -> scoring.Prompt:
        return scoring.Prompt(
            text=self.text,
            passage=self.passage,
            words=tuple(dict.fromkeys(self.pinned_words + self.added_words)),
            points=None if self.points is None else tuple(self.points),
            strictness=cast(scoring.Strictness, str(self.strictness)),
            samples=tuple(self.samples),
            pictures=tuple(picture["description"] for picture in self.pictures),
            starters=tuple(self.starters),
        )

    @property
    def shown_pictures(self) -> list[ShownPicture]:
        return [ShownPicture(self.prompt_id, **picture) for picture in self.pictures]

    @property
    def is_analysed(self) -> bool:
        return hasattr(self, "analysis")

    @property
    def top_words(self) -> list[str]:
        suggested = self.analysis.top_words if self.is_analysed else []
        kept = [word for word in suggested if word not in self.removed_words]
        return list(dict.fromkeys(self.pinned_words + self.added_words + kept))

    def words_for(self, level: str) -> list[TopWord]:
        return [self.explain(word) for word in self.top_words_for(level)]

    def top_words_for(self, level: str) -> list[str]:
        """The top words for an `Assignment.word_level`. The teacher's own stay at every level."""
        own = list(dict.fromkeys(self.pinned_words + self.added_words))
        suggested = scoring.easier_words(self.top_words[len(own) :], cast(scoring.WordLevel, level))
        return [*own, *suggested]

    def explain(self, word: str) -> TopWord:
        """What the teacher wrote overrules, also if she emptied it."""
        for own in self.meanings:
            if fold(own["word"]) == fold(word):
                return TopWord(word, own["meaning"], own["example"])
        return self.suggested_meaning(word)

    def suggested_meaning(self, word: str) -> TopWord:
        found = scoring.meaning_of(word, self.text)
        return TopWord(word, found.meaning, found.example) if found else TopWord(word)

    @property
    def points_to_cover(self) -> list[str]:
        found = self.analysis.points if self.is_analysed else []
        return found if self.points is None else self.points

    @property
    def word_range(self) -> str:
        if self.min_words and self.max_words:
            return f"{self.min_words} to {self.max_words} words"
        if self.min_words:
            return f"at least {self.min_words} words"
        return f"up to {self.max_words} words" if self.max_words else ""


class PromptAnalysis(models.Model):
    version = models.OneToOneField(PromptVersion, models.CASCADE, related_name="analysis")
    top_words = models.JSONField()
    points = models.JSONField()
    has_topic = models.BooleanField()

    def __str__(self) -> str:
        return f"analysis of {self.version}"


class Trial(models.Model):
    """A text that a teacher tries against their prompt. Only the last one is kept."""

    version = models.ForeignKey(PromptVersion, models.CASCADE, related_name="trials")
    text = models.TextField()
    compares_methods = models.BooleanField(default=False)
    result = models.JSONField(null=True)
    comparison = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"trial of {self.version}"


_NEWEST_VERSION = Prepared(
    lambda pk: PromptVersion.objects.filter(prompt=pk).select_related("analysis").order_by("-id")[:1]
)


def version_for(assignment: Assignment) -> PromptVersion:
    return _NEWEST_VERSION.all(assignment.item_id)[0]
