"""The copied runs, changed words and missing ideas that the two sentences show side by side."""

from collections.abc import Collection, Mapping
from itertools import groupby

from scoring.paraphrase.evidence.findings import Findings
from scoring.paraphrase.evidence.reading import Reading, Word
from scoring.paraphrase.results import Mark, MarkKind


def marks_of(
    evidence: Findings,
    text: Reading,
    missing: Collection[Word] = (),
    marked: Mapping[Word, MarkKind] | None = None,
) -> tuple[Mark, ...]:
    if evidence.unreadable:
        return ()
    alignment = evidence.alignment
    kinds: dict[Word, MarkKind] = {
        word: "changed"
        for word in evidence.free_words(text)
        if not alignment.is_shared(word) and (text is evidence.attempt or word in alignment.partner)
    }
    runs = alignment.runs if evidence.is_copy else evidence.copied  # in a copy, short runs are no accident
    copied = (word for run in runs for word in (*run.source, *run.attempt))
    kinds |= dict.fromkeys((word for word in copied if word not in evidence.kept), "copied")
    kinds |= dict.fromkeys(missing, "missing")
    kinds |= marked or {}
    marks: list[Mark] = []
    for kind, grouped in groupby(text.words, key=kinds.get):
        words = list(grouped)
        start = max(words[0].start, marks[-1].end if marks else 0)  # the parts of "didn't" share a place
        if kind and start < words[-1].end:
            marks.append(Mark(start, words[-1].end, kind))
    return tuple(marks)
