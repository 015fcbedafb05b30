"""What the words of a source and an attempt show, before any model has rated them."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from scoring.paraphrase.evidence.alignment import Alignment, Run
from scoring.paraphrase.evidence.changes import Change
from scoring.paraphrase.evidence.features import features_of
from scoring.paraphrase.evidence.ideas import Idea
from scoring.paraphrase.evidence.marks import copied_runs, marks_of
from scoring.paraphrase.evidence.reading import ARTICLES, Reading, Word
from scoring.paraphrase.evidence.stance import Unreadable
from scoring.paraphrase.results import Mark

if TYPE_CHECKING:
    from spacy.tokens import Doc

COPIED_SHARE = 0.85  # of the attempt's words, in the source's order: one word in seven may differ


@dataclass(frozen=True, eq=False)
class Evidence:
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

    @property
    def source_marks(self) -> tuple[Mark, ...]:
        """Only the advice marks ideas as missing: that takes the rating of the meaning too."""
        return marks_of(self, self.source)

    @property
    def paraphrase_marks(self) -> tuple[Mark, ...]:
        return marks_of(self, self.attempt)

    def features(self) -> dict[str, float]:
        """Named numbers for the trees: always the same names, in the same order."""
        return features_of(self)
