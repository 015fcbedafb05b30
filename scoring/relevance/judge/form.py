"""Whether an essay has the form that its prompt sets. Imports no model library.

It only tips the verdict: an essay on the right subject is never off topic for its form.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from documents.words import fold, words

Finding = Literal["letter", "no_letter", "unasked_letter", "given_words", "no_given_words"]

OPENING_SENTENCES = 8  # a greeting may come after the addresses
MIN_GIVEN_WORDS = 4
GIVEN_SHARE = 0.6  # of its pairs of words: learners change a tense or a name

_LETTER = r"(?:letter|e-?mail|postcard|reply|note|message)"
_ASKS_FOR_LETTER = re.compile(rf"\bwrite (?:(?:an?|your|the) (?:[\w-]+ ){{0,2}}{_LETTER}\b|(?:back )?to\b)")
_ASKS_FOR_OTHER = re.compile(
    r"\bwrite (?:an?|your|the) (?:[\w-]+ ){0,2}(?:story|article|composition|review)\b"
)
_GREETS = re.compile(r"(?:^|[\W])dear\b(?! (?:diary|readers?))|^(?:hi|hello|hey|to whom|good \w+ing)\b")
_SIGNS_OFF = re.compile(
    r"\b(?:yours|sincerely|faithfully|regards|best wishes|hearing from you|write (?:me )?soon)\b"
)
_GIVES_WORDS = re.compile(
    r"\b(?:begin|start|end|finish)(?:s|es|n?ing)?\b"
    r"(?:[^.:\"]{0,20} with(?:[^.:\"]{0,30}:|[^.:\"]{0,30}(?=\"))|:)[\s\"'.]*([^.!?\"]+)"
)


def findings_on_form(texts: Sequence[str], prompt_text: str) -> list[Finding]:
    prompt, found = fold(prompt_text), list[Finding]()
    greets = any(_GREETS.search(fold(text)) for text in texts[:OPENING_SENTENCES])
    signs_off = any(_SIGNS_OFF.search(fold(text)) for text in texts[-OPENING_SENTENCES // 2 :])
    asks_for_letter, asks_for_other = _ASKS_FOR_LETTER.search(prompt), _ASKS_FOR_OTHER.search(prompt)
    if asks_for_letter and not asks_for_other:
        found.append("letter" if greets or signs_off else "no_letter")
    elif asks_for_other and not asks_for_letter and greets and signs_off:
        found.append("unasked_letter")
    given = _GIVES_WORDS.search(prompt)
    if given and not asks_for_letter and len(words(given[1])) >= MIN_GIVEN_WORDS:
        wanted, written = _pairs(given[1]), _pairs(" ".join(texts))
        found.append(
            "given_words" if len(wanted & written) >= GIVEN_SHARE * len(wanted) else "no_given_words"
        )
    return found


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(words(text)))
