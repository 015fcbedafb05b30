"""What counts as a word. `static/js/words.js` has the same rule; a browser test holds the two together."""

import re
import unicodedata
from typing import Literal

# Letters and digits, joined by an apostrophe or hyphen (don't, ice-cold) or, in a number, by . , or :
_LETTERS = r"[^\W_]+(?:[\u0300-\u036f\u00ad][^\W_]*)*"
WORD = re.compile(rf"{_LETTERS}(?:(?:['’‘ʼ`´\-‐‑]|(?<=[0-9])[.,:](?=[0-9])){_LETTERS})*")

_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("’‘‚‛ʼ`´′", "'")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff", "")
)
_SPACING = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+")
_MARK = r"(?:[^\w\s\x00-\x7f]|[\uff9e\uff9f])"  # combining marks, among other symbols
_HEAP_OF_MARKS = re.compile(f"({_MARK}{{30}})(?={_MARK})")


def normalised(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Sorting a run of marks takes quadratic time, so a run that no language has is taken in pieces."""
    return "".join(unicodedata.normalize(form, piece) for piece in _HEAP_OF_MARKS.split(text))


def plain(text: str) -> str:
    """The text with straight quotes, single spaces and no invisible characters. Offsets are not kept."""
    if text.isascii() and text.isprintable():  # most text, and ten times as quick
        return " ".join(text.replace("`", "'").split())
    return _SPACING.sub(" ", normalised("NFKC", text.translate(_PLAIN_MARKS))).strip()


def fold(text: str) -> str:
    """The form that models see, so that typography and capitals never change feedback."""
    return plain(text).casefold()


def words(text: str) -> list[str]:
    """The text's words, folded."""
    return WORD.findall(fold(text))


def count_words(text: str) -> int:
    # Every autosave counts, and most pieces are plain words.
    return sum([1 if piece.isalpha() else len(WORD.findall(piece)) for piece in text.split()])
