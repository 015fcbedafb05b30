"""What the lines of a page say about its sentences. Imports no model library, and never looks at capitals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise, takewhile

from documents.words import count_words, fold
from scoring.text.sentences import Sentence

HEADING_LINES = 10  # a name, a class, a date and a title, or a letter's addresses
TITLE_WORDS = 14
SHORT_LINE_WORDS = 5  # a subheading or a signature
SIGNATURE_LINES = 4

_LINE_BREAK = re.compile(r"[\n\r\x0b\x0c\x85\u2028\u2029]")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_FEW_WORDS = r"(?:\W+[\w'-]+){0,%d}\W*"
_LABELLED = (
    r"(?:(?:full|first|last|student|pupil|candidate|centre|teacher)(?:'s)? )?"
    r"(?:name|surname|class|date|teacher|tutor|subject|title|form|group|grade|year|period|school|student|pupil"
    r"|course|number|id|to|from|re|l\.?o\.?|walt|learning objective|word count|words) ?(?::|- ).{0,100}"
)
_DATE = (
    rf"(?:\w+day,? (?:the )?)?(?:{_DAY} (?:of )?{_MONTH}|{_MONTH} {_DAY}|\d+[./-]\d+[./-]\d+)"
    r"(?:,? \d{4})?\W*"
)
_COUNTED = r"\W*(?:(?:class|year|grade|period|page|draft|task|day) \d+\w?(?: of \d+)?\W*|\d+ words\W*)+"
_GREETING = (
    r"(?:dear|hi|hello|hey|good (?:morning|afternoon|evening)|to whom it may concern)" + _FEW_WORDS % 5
)
_NAMING = r"(?:(?:hi|hello)\W+)?(?:my name is|written by)" + _FEW_WORDS % 8
_ANYWHERE = re.compile("|".join((_LABELLED, _DATE, _COUNTED, _GREETING, _NAMING)))
_SIGN_OFF = re.compile(
    r"(?:yours|sincerely|(?:best|kind|warm) (?:wishes|regards)|regards|all the best|(?:with |lots of )?love"
    r"|from|by|bye|see you|the end|thanks|thank you)" + _FEW_WORDS % 3
)
_SOURCES = re.compile(r"(?:works cited|references|bibliography|sources)\W*")
_ENDED = re.compile(r"[.!?…][\"')]*$")


@dataclass(frozen=True)
class Place:
    """Where a sentence stands."""

    paragraph: int = 0
    is_heading: bool = False  # or a greeting, a signature or a list of sources: no part of what is said
    is_sheltered: bool = False  # it may tell of harm

    @property
    def is_spared(self) -> bool:
        return self.is_heading or self.is_sheltered


def places_of(text: str, sentences: Sequence[Sentence]) -> list[Place]:
    """`sentences` are all those of the text, at least one."""
    breaks = (bool(_LINE_BREAK.search(text, one.end, other.start)) for one, other in pairwise(sentences))
    numbers = list(accumulate(breaks, initial=0))
    texts = [fold(sentence.text) for sentence in sentences]
    lines = [
        " ".join(text for _, text in group)
        for _, group in groupby(zip(numbers, texts, strict=True), key=lambda pair: pair[0])
    ]
    apart = {*_top(lines), *_subheadings(lines), *_bottom(lines)}
    apart.update(at for at, line in enumerate(lines) if _ANYWHERE.fullmatch(line))
    return [
        Place(number, number in apart or bool(_ANYWHERE.fullmatch(text)))
        for number, text in zip(numbers, texts, strict=True)
    ]


def _top(lines: Sequence[str]) -> range:
    has_paragraphs = any(count_words(line) > 2 * TITLE_WORDS for line in lines)

    def heads(line: str) -> bool:
        if _ANYWHERE.fullmatch(line) or not _ENDED.search(line):
            return count_words(line) <= TITLE_WORDS
        # Over whole paragraphs, a line to itself is a title even if it ends like a sentence.
        return has_paragraphs and count_words(line) <= (SHORT_LINE_WORDS if line[-1] == "." else TITLE_WORDS)

    count = len(list(takewhile(heads, lines)))
    # Lines that go on like that are a poem or a list.
    return range(count if count <= HEADING_LINES and count < len(lines) else min(1, len(lines) - 1))


def _subheadings(lines: Sequence[str]) -> list[int]:
    return [
        at
        for at, (line, following) in enumerate(pairwise(lines))
        if _is_short(line)
        and not _ENDED.search(line)
        and _ENDED.search(following)
        and not _is_short(following)
    ]


def _bottom(lines: Sequence[str]) -> range:
    for at, line in enumerate(lines):
        if at and _SOURCES.fullmatch(line):
            return range(at, len(lines))
    start = len(lines) - len(list(takewhile(_is_short, lines[:0:-1][:SIGNATURE_LINES])))
    for at in range(start, len(lines)):
        if _SIGN_OFF.fullmatch(lines[at]) or (_ENDED.search(lines[at - 1]) and not _ENDED.search(lines[at])):
            return range(at, len(lines))
    return range(0)


def _is_short(line: str) -> bool:
    return count_words(line) <= SHORT_LINE_WORDS
