"""Stock openers, which say nothing of the source: "this sentence says that", "in other words"."""

import re
from collections.abc import Sequence

from scoring.paraphrase.evidence.tokens import Token

LONGEST_OPENER = 24  # tokens, for several in a row

_TEXT = r"(?:sentence|text|passage|author|writer|story|paragraph|line|statement|quote|book|article)"
_ADVERB = r"(?:(?:just|basically|really|simply) )?"
_SAYS = (
    rf"{_ADVERB}(?:(?:is|was|are) {_ADVERB})?(?:(?:trying|tries|try|wants?) to )?"
    r"(?:says?|said|saying|means?|meaning|states?|stating|explains?|explaining"
    r"|(?:tells?|telling|told|shows?|showing) (?:us|me|you)|(?:talks?|talking) about(?: how)?)"
)
_SPEAKER = rf"(?:(?:in )?(?:this|the|that) {_TEXT}(?: it)?|it|its|this|that|they(?= are saying))"
_OPENERS = (
    rf"(?:what )?{_SPEAKER}(?: here)? {_SAYS}(?: is)?",
    rf"(?:this|the) {_TEXT} (?:is about(?: how)?|shows|tells)",
    rf"(?:the|my) (?:main )?(?:idea|point|meaning|answer|paraphrase|sentence)(?: of \w+ {_TEXT})? (?:is|:)",
    r"in (?:other|my own|my|simple|simpler|easy) (?:words?|terms)|in short|in my opinion",
    rf"according to (?:the|this) {_TEXT}|in (?:this|the) (?:sentence|text|passage)",
    r"(?:another|a different) way (?:to say|of saying) (?:it|this|that) is",
    r"(?:to )?put (?:it )?(?:simply|another way)|simply put|what i (?:understand|understood|learned) is",
    r"i (?:think|believe|guess)|i (?:understand|understood|learned|learnt|read)(?= that)",
    rf"basically|ok|okay|um|well(?= ,)|so(?= (?:,|basically|it|this|the {_TEXT}|what|in|i) )",
)
_OPENER = re.compile(rf"(?:{'|'.join(_OPENERS)})(?: [,:])?(?: that)?(?: [,:])? ")


def without_opener(attempt: Sequence[Token], source: Sequence[Token]) -> list[Token]:
    """An opener that the source has too is part of what must be restated."""
    rest = _without_leading_marks(attempt)
    source_start = _joined(_without_leading_marks(source))
    while (found := _OPENER.match(_joined(rest))) and not source_start.startswith(found[0]):
        opener = found[0].split()
        if opener[-1] == "that" and source_start.startswith("that "):
            following = [token.text for token in rest[len(opener) :][:1]]
            opener = opener if following == ["that"] else opener[:-1]
        rest = _without_leading_marks(rest[len(opener) :])
    return rest


def _joined(tokens: Sequence[Token]) -> str:
    return "".join(f"{token.text} " for token in tokens[:LONGEST_OPENER])


def _without_leading_marks(tokens: Sequence[Token]) -> list[Token]:
    first = next((at for at, token in enumerate(tokens) if token.text not in ".?,;:)/"), len(tokens))
    return list(tokens[first:])
