"""Learners' sentences with people's corrections, and the edits that each person made."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path

from rapidfuzz.distance import OSA

from documents import read_rows
from scoring.errors import BadInput
from scoring.language.dictionary import load_dictionary
from scoring.language.results import Hint

CHILDRENS_FILE = Path(__file__).parent / "data" / "childrens-spelling.txt"

_CORRECTIONS = [f"correction_{number}" for number in range(1, 5)]
_JOINS_PREVIOUS = re.compile(r"[.,;:!?%)]+|n't|'(?:s|m|re|ve|ll|d)?")


@dataclass(frozen=True)
class Edit:
    start: int  # in the sentence as a pupil would type it; an insertion covers the gap
    end: int
    fix: str
    is_misspelling: bool

    def touches(self, hint: Hint) -> bool:
        return hint.start < self.end and self.start < hint.end


@dataclass(frozen=True)
class CorrectedSentence:
    text: str
    corrections: tuple[tuple[Edit, ...], ...]  # one for each person


def read_corrections(path: Path, split: str | None) -> list[CorrectedSentence]:
    """JFLEG's layout: tokenised `text` and `correction_1` and so on, and perhaps a `split`."""
    rows = read_rows(path, ["text", _CORRECTIONS[0]], ["split", *_CORRECTIONS[1:]])
    if not (rows := [row for row in rows if split in (None, row["split"]) and row["text"].strip()]):
        raise BadInput(f"{path} has no sentences" + (f" in the split {split!r}." if split else "."))
    return [
        _corrected(row["text"].split(), [row[name].split() for name in _CORRECTIONS if row[name]])
        for row in rows
    ]


def read_childrens_spelling() -> list[CorrectedSentence]:
    """Made-up sentences in which a misspelling reads `written>meant`."""
    sentences = []
    for line in CHILDRENS_FILE.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            tokens = [token.partition(">") for token in re.findall(r"[\w>']+|\S", line)]
            text, spans = _typed([written for written, _, _ in tokens])
            edits = [
                Edit(*span, meant, True) for span, (_, _, meant) in zip(spans, tokens, strict=True) if meant
            ]
            sentences.append(CorrectedSentence(text, (tuple(edits),)))
    return sentences


def _corrected(tokens: list[str], corrections: list[list[str]]) -> CorrectedSentence:
    text, spans = _typed(tokens)
    return CorrectedSentence(text, tuple(_edits(tokens, spans, correction) for correction in corrections))


def _typed(tokens: list[str]) -> tuple[str, list[tuple[int, int]]]:
    text, spans = "", []
    for token in tokens:
        if text and not text.endswith("(") and not _JOINS_PREVIOUS.fullmatch(token):
            text += " "
        written = '"' if token in ("``", "''") else token
        spans.append((len(text), len(text) + len(written)))
        text += written
    return text, spans


def _edits(tokens: list[str], spans: list[tuple[int, int]], correction: list[str]) -> tuple[Edit, ...]:
    edits = []
    for action, first, last, new_first, new_last in SequenceMatcher(
        None, tokens, correction, False
    ).get_opcodes():
        new = correction[new_first:new_last]
        if action == "insert":
            start, end = spans[first - 1][1] - 1 if first else 0, spans[min(first, len(spans) - 1)][0] + 1
            edits.append(Edit(start, max(end, start + 1), " ".join(new), is_misspelling=False))
        elif action != "equal":
            misspelt = {at: fix for at in range(first, last) if (fix := _respelling(tokens[at], new))}
            edits += [Edit(*spans[at], fix, is_misspelling=True) for at, fix in misspelt.items()]
            others = [at for at in range(first, last) if at not in misspelt]
            if others and len(new) == last - first:  # word for word, so each is a mistake of its own
                edits += [Edit(*spans[at], new[at - first], is_misspelling=False) for at in others]
            elif others:
                edits.append(
                    Edit(spans[others[0]][0], spans[others[-1]][1], " ".join(new), is_misspelling=False)
                )
    return tuple(edits)


def _respelling(token: str, new: list[str]) -> str:
    """A misspelling is a string that is no word, which the person changed into a word much like it."""
    word = token.lower()
    if not word.isalpha() or word in load_dictionary() or not new:
        return ""
    options = [*new, *map(" ".join, pairwise(new))]
    nearest = min(options, key=lambda option: OSA.distance(word, option.lower()))
    is_only_marks = nearest.lower().replace("'", "").replace(" ", "") == word and "'" in nearest
    return nearest if 0 < OSA.distance(word, nearest.lower()) <= len(word) // 2 and not is_only_marks else ""
