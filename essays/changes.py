"""What changed between two drafts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from rapidfuzz.distance import Levenshtein

MOST_WORDS_FOR_DIFFLIB = 2_000  # it reads better, but takes half a minute on a long text that repeats itself
_WORD_WITH_GAP = re.compile(r"\s*\S+")


@dataclass(frozen=True)
class Change:
    kind: Literal["same", "removed", "added"]
    text: str


def _edits(before: list[str], after: list[str]) -> Sequence[tuple[str, int, int, int, int]]:
    if max(len(before), len(after)) > MOST_WORDS_FOR_DIFFLIB:
        return Levenshtein.opcodes(before, after).as_list()
    return SequenceMatcher(None, before, after).get_opcodes()


def changes_between(old: str, new: str) -> list[Change]:
    before, after = _WORD_WITH_GAP.findall(old.rstrip()), _WORD_WITH_GAP.findall(new.rstrip())
    edits = _edits([word.strip() for word in before], [word.strip() for word in after])
    changes = []
    for tag, old_start, old_end, new_start, new_end in edits:
        if tag in ("delete", "replace"):
            changes.append(Change("removed", "".join(before[old_start:old_end])))
        if tag != "delete":
            changes.append(Change("same" if tag == "equal" else "added", "".join(after[new_start:new_end])))
    return changes
