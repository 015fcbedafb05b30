"""What changed between two drafts."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

_WORD_WITH_GAP = re.compile(r"\s*\S+")


@dataclass(frozen=True)
class Change:
    kind: Literal["same", "removed", "added"]
    text: str


def changes_between(old: str, new: str) -> list[Change]:
    before, after = _WORD_WITH_GAP.findall(old.rstrip()), _WORD_WITH_GAP.findall(new.rstrip())
    matcher = SequenceMatcher(None, [word.strip() for word in before], [word.strip() for word in after])
    changes = []
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if tag in ("delete", "replace"):
            changes.append(Change("removed", "".join(before[old_start:old_end])))
        if tag != "delete":
            changes.append(Change("same" if tag == "equal" else "added", "".join(after[new_start:new_end])))
    return changes
