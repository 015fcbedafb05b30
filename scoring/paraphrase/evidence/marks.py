"""The copied runs, changed words and missing ideas that the two sentences show side by side."""

from collections.abc import Collection
from itertools import groupby
from typing import TYPE_CHECKING, Literal

from scoring.paraphrase.evidence.alignment import Alignment, Run
from scoring.paraphrase.evidence.reading import Reading, Word
from scoring.paraphrase.results import Mark

if TYPE_CHECKING:
    from scoring.paraphrase.evidence.evidence import Evidence

SHORTEST_RUN = 3  # words; any two sentences on one subject share pairs
LONG_RUN = 4  # words; from here one content word is enough

Kind = Literal["copied", "changed", "missing"]


def copied_runs(alignment: Alignment, kept: Collection[Word]) -> list[Run]:
    """A kept term neither counts toward a run nor hides the copying on both sides of it."""
    runs = []
    for run in alignment.runs:
        free = [word for word in run.source if word not in kept]
        content = sum(word.is_content and not word.parsed.like_num for word in free)
        if len(free) >= SHORTEST_RUN and content >= (1 if len(free) >= LONG_RUN else 2):
            runs.append(run)
    return runs


def marks_of(evidence: "Evidence", text: Reading, missing: Collection[Word] = ()) -> tuple[Mark, ...]:
    if evidence.unreadable:
        return ()
    alignment = evidence.alignment
    kinds: dict[Word, Kind] = {
        word: "changed"
        for word in evidence.free_words(text)
        if not alignment.is_shared(word) and (text is evidence.attempt or word in alignment.partner)
    }
    runs = alignment.runs if evidence.is_copy else evidence.copied  # in a copy, short runs are no accident
    copied = (word for run in runs for word in (*run.source, *run.attempt))
    kinds |= dict.fromkeys((word for word in copied if word not in evidence.kept), "copied")
    kinds |= dict.fromkeys(missing, "missing")
    marks: list[Mark] = []
    for kind, grouped in groupby(text.words, key=kinds.get):
        words = list(grouped)
        start = max(words[0].start, marks[-1].end if marks else 0)  # the parts of "didn't" share a place
        if kind and start < words[-1].end:
            marks.append(Mark(start, words[-1].end, kind))
    return tuple(marks)
