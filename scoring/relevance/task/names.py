"""Whether an essay on a character ever mentions that character."""

import re

from rapidfuzz import fuzz

from documents.words import plain, words

SAME_NAME = 75  # of 100 letters: "Tibalt"
MIN_OTHER_NAMES = 3  # an essay that names nobody may just say "he" throughout

_CHARACTER = re.compile(
    r"\b(?:present|portray)(?:s|ed)? (?:the character of )?((?:[A-Z][a-z]+\.? ?){1,3})(?= as | in |[?.])"
)
_TITLES = frozenset(("mr", "dr", "miss", "lord", "sir", "king"))
# "Lady Macbeth" shares her name with her husband, so it takes one of these to mention her.
_WIVES = frozenset(("lady", "mrs"))
_OF_A_WOMAN = frozenset(("lady", "mrs", "she", "her", "wife", "mother", "mum"))
_INSIDE_A_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")


def character_left_out(prompt_text: str, text: str) -> str:
    """The character whom the prompt asks about, if the essay is about others; else nothing."""
    asked = _CHARACTER.search(plain(prompt_text))
    if not asked or len(_INSIDE_A_SENTENCE.findall(text)) < MIN_OTHER_NAMES:
        return ""
    name, written = set(words(asked[1])) - _TITLES, set(words(text))
    if name & _WIVES:
        is_mentioned = bool(written & _OF_A_WOMAN)
    else:
        is_mentioned = any(
            fuzz.ratio(part, word.removesuffix("'s")) >= SAME_NAME for part in name for word in written
        )
    return "" if is_mentioned or not name else asked[1].strip(" .")
