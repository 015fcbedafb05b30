"""What the words of a source and an attempt show, before any model has rated them."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from scoring.paraphrase.evidence.alignment import Alignment, Run
from scoring.paraphrase.evidence.changes import Change
from scoring.paraphrase.evidence.ideas import Idea
from scoring.paraphrase.evidence.reading import ARTICLES, Reading, Word
from scoring.paraphrase.evidence.stance import Unreadable

if TYPE_CHECKING:
    from spacy.tokens import Doc

COPIED_SHARE = 0.85  # of the attempt's words, in the source's order: one word in seven may differ
SHORTEST_RUN = 3  # words; any two sentences on one subject share pairs
LONG_RUN = 4  # words; from here one content word is enough


@dataclass(frozen=True, eq=False)
class Findings:
    source: Reading
    attempt: Reading
    alignment: Alignment
    likeness: dict[Word, float]  # how well the other text carries each content word, 0 to 1
    kept: frozenset[Word]  # the teacher's terms, in both texts
    ideas: tuple[Idea, ...]
    reversal: Change | None
    swap: Change | None
    number: Change | None
    lost_numbers: int
    new_numbers: int
    opinion: int  # see `opinion_strength`
    is_stuck: bool
    unreadable: Unreadable

    @property
    def source_text(self) -> str:
        return self.source.text

    @property
    def paraphrase_text(self) -> str:
        return self.attempt.text

    @property
    def source_doc(self) -> "Doc":
        return self.source.doc

    @property
    def paraphrase_doc(self) -> "Doc":
        return self.attempt.doc

    @property
    def changes(self) -> list[Change]:
        """The certain ones first."""
        found = [change for change in (self.number, self.swap, self.reversal) if change]
        return sorted(found, key=lambda change: not change.is_certain)

    @cached_property
    def copied(self) -> list[Run]:
        return copied_runs(self.alignment, self.kept)

    def free_words(self, text: Reading) -> list[Word]:
        """The content words that a pupil could be asked to change."""
        return [word for word in text.content if word not in self.kept]

    def shared_share(self, text: Reading) -> float:
        """Of this text's free words, how many the other text has too."""
        free = self.free_words(text)
        return sum(map(self.alignment.is_shared, free)) / len(free) if free else 0.0

    @cached_property
    def is_copy(self) -> bool:
        """The whole source in its own order, but for a word in seven, or with more written around it."""
        theirs, ours = (
            [word for word in text.words if word.text not in ARTICLES] for text in (self.source, self.attempt)
        )
        in_order, reached = 0, -1
        for run in self.alignment.runs:
            if run.source[0].at > reached:
                in_order += sum(word.text not in ARTICLES for word in run.source)
                reached = run.source[-1].at
        is_whole = any(len(run.source) == len(self.source.words) for run in self.alignment.runs)
        if is_whole and 2 * len(theirs) >= len(ours):
            return True
        is_near = bool(theirs) and in_order >= COPIED_SHARE * max(len(theirs), len(ours))
        own = [word for word in self.attempt.content if not self.alignment.is_shared(word)]
        return is_near and len(own) <= 1 + len(theirs) // 20


def copied_runs(alignment: Alignment, kept: Collection[Word]) -> list[Run]:
    """A kept term neither counts toward a run nor hides the copying on both sides of it."""
    runs = []
    for run in alignment.runs:
        free = [word for word in run.source if word not in kept]
        content = sum(word.is_content and not word.parsed.like_num for word in free)
        if len(free) >= SHORTEST_RUN and content >= (1 if len(free) >= LONG_RUN else 2):
            runs.append(run)
    return runs
