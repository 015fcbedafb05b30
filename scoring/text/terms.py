"""The units that word counts and word vectors are kept for."""

import re

from documents.words import fold

# "ca n't" and "dog 's" are how tokenised corpora spell them.
_IRREGULAR_NEGATIVE = re.compile(r"\b(ca|wo|sha) ?n't\b")
_FULL_FORMS = {"ca": "can not", "wo": "will not", "sha": "shall not"}
_CLITIC = re.compile(r"(?<=[\w ])'(?:s|re|ve|ll|d|m)\b")
_TERM = re.compile(r"[^\W_]+")


def terms(text: str) -> list[str]:
    """Folded words, cut at hyphens and without clitics: "Sam's ice-cream" gives sam, ice, cream."""
    folded = fold(text)
    if "'" in folded:
        folded = _IRREGULAR_NEGATIVE.sub(lambda match: _FULL_FORMS[match[1]], folded)
        folded = _CLITIC.sub("", folded.replace("n't", " not"))
    return _TERM.findall(folded)
