"""British and American spellings of a term. Imports no model library."""

import re
from functools import cache

from documents.words import words
from scoring.text.forms import word_forms

_CHANGES = (
    (r"our", "or"),
    (r"([iy])s(?=e|ation|ing)", r"\1z"),
    (r"([tb])re", r"\1er"),
    (r"ence$", "ense"),
    (r"[ao]e", "e"),
    (r"ould", "old"),
    (r"ll(?=or|ing|ed|er)", "l"),
)
_OTHER_WORDS = {"artefact": "artifact", "practise": "practice", "tyre": "tire", "neurone": "neuron"}


def in_american(term: str) -> str:
    """Names keep their spelling: the Labour Party."""
    return re.sub(r"\b[a-z]+\b", lambda word: _american_word(word[0]), term)


def spells_american(text: str, pairs: list[tuple[str, str]]) -> bool:
    """Whether the text has more of the second spellings than of the first."""
    written = {form for word in words(text) for form in (word, word.removesuffix("s"))}
    return sum((american in written) - (british in written) for british, american in pairs) > 0


@cache
def _american_word(word: str) -> str:
    changed = (re.sub(*change, word) for change in _CHANGES)
    spellings = (other for other in changed if other != word and other in word_forms(word))
    return _OTHER_WORDS.get(word) or next(spellings, word)
