"""Sentence splitting for learners' punctuation.

Rules, not a trained splitter: those lean on capitals and on a space after the stop, which learners
leave out. Nothing here looks at case, so a text in capitals splits like the same text in lower case.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from documents.words import WORD, count_words, fold

MAX_WORDS = 60  # careful writers rarely pass this; a longer run-on is cut
PIECE_WORDS = (10, 20, 35)  # the least, the ideal and the most words in a piece of a run-on
WRAPPED_LINE_CHARS = range(55, 121)  # line lengths that mail programs and PDFs wrap at
REMEMBERED_TEXTS = 8  # one check asks five times
# For quick steps on one sentence: a lesson's drafts, each of which is read again whenever it grows.
REMEMBERED_SENTENCES = 4096

Span = tuple[int, int]


def _set_of(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_NEVER_LAST = _set_of("mr mrs ms mx dr prof st mt sr jr vs e.g i.e eg ie cf approx capt sgt lt rev")
_BEFORE_NUMBER = _set_of("no p pp pg para fig ch vol jan feb aug sep sept oct nov dec")
_SOMETIMES_LAST = re.compile(r"etc|inc|ltd|ph\.d|(?:[a-z]\.)+[a-z]")
_OPENERS = _set_of(
    "i i'm we he she it it's they you the this that these there my our then but so however also "
    "first second finally when if because after next some many"
)
_SPEECH_VERBS = _set_of(
    "said says asked asks shouted yelled cried replied answered whispered screamed called exclaimed "
    "laughed thought begged muttered"
)
# Also told of what is not speech ("The crowd roared with joy"), so they count only in a bare tag.
_TAG_VERBS = _SPEECH_VERBS | _set_of(
    "roared bellowed boomed barked growled snapped snarled hissed shrieked screeched squealed squeaked "
    "gasped sighed groaned moaned grumbled mumbled murmured sobbed wailed whimpered whined howled giggled "
    "chuckled cheered pleaded demanded ordered commanded warned insisted explained announced declared added "
    "continued repeated suggested wondered enquired inquired interrupted protested stammered stuttered "
    "agreed admitted complained promised teased shouts yells cries replies whispers screams roars"
)
_REACTIONS = _set_of("laughed giggled chuckled cheered cried sighed gasped agreed barked howled thought")
_LINKS = _set_of("and but so then because also when after however or if")
_SUBJECTS = _set_of("i we he she it they you my there")
_UNFINISHED = _set_of("a an the of and or but to with for from that which their my your our is are was were")

_LINE = re.compile(r"[^\n\r\x0b\x0c\x85\u2028\u2029]+")
_STOP = re.compile(r"[.!?…。！？](?:[ \u00a0]?[.!?…。！？])*[\"'’”»)\]]*")
_ADDRESS = re.compile(
    r"(?:https?://|www\.)\S*[^\s.!?,]|(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
    r"|(?<![\w-])[\w-]+\.(?:com|org|edu|gov|net|co\.uk)\b",
    re.IGNORECASE,
)
_TOKEN_BEFORE = re.compile(r"(?<![\w'’])(?:(?:[^\W\d_]\.)+[^\W\d_]|ph\.d|[\w'’]+)$", re.IGNORECASE)
_SPEECH_TAG = re.compile(r"([\w' ]+)(?:[.!]|$|,(?! ?[\"']))")
_LETTER_AND_DOT = re.compile(r"[^\W\d_](?:\.|(?!\S))")
_BLANK = "".join(map(chr, [*range(0x21), *range(0x7F, 0xA1), *range(0x2000, 0x200C)])) + (
    "\u1680\u2028\u2029\u202f\u205f\u3000\ufeff"
)


@dataclass(frozen=True)
class Sentence:
    """`text` is exactly `whole[start:end]`, counted in code points."""

    start: int
    end: int
    text: str


def split_sentences(text: str) -> list[Sentence]:
    """Every word of the text falls in exactly one sentence."""
    return list(_split(text))


@lru_cache(REMEMBERED_TEXTS)
def _split(text: str) -> list[Sentence]:
    spans = (
        piece
        for block in _blocks(text)
        for sentence in _split_at_stops(text, *block)
        for piece in _cut_run_on(text, *sentence)
    )
    sentences = []
    for start, end in spans:
        stripped = text[start:end].lstrip(_BLANK)
        start, stripped = end - len(stripped), stripped.rstrip(_BLANK)
        if WORD.search(stripped):
            sentences.append(Sentence(start, start + len(stripped), stripped))
    return sentences


def _blocks(text: str) -> Iterator[Span]:
    """Lines, joined where the break is only a wrap."""
    lines = [line for line in _LINE.finditer(text) if line[0].strip(_BLANK)]
    full_lines = sum(_looks_wrapped(line[0]) for line in lines)
    is_wrapped = full_lines >= 2 and all(len(line[0]) < WRAPPED_LINE_CHARS.stop for line in lines)
    start = 0
    for line, following in pairwise(lines):
        single_break = following.start() - line.end() == 1 or text[line.end() : following.start()] == "\r\n"
        continues = fold(line[0][-20:]).rpartition(" ")[2] in _UNFINISHED or (
            is_wrapped and _looks_wrapped(line[0])
        )
        if not (single_break and continues):
            yield start, line.end()
            start = following.start()
    yield start, len(text)


def _looks_wrapped(line: str) -> bool:
    return len(line) in WRAPPED_LINE_CHARS and not _STOP.search(line.rstrip()[-3:])


def _split_at_stops(text: str, start: int, end: int) -> Iterator[Span]:
    block = text[start:end]
    in_address = {index for address in _ADDRESS.finditer(block) for index in range(*address.span())}
    begin = 0
    for stop in _STOP.finditer(block):
        if stop.start() in in_address or not _ends_sentence(block, begin, stop):
            continue
        cut = stop.end()
        if block[cut - 1] in "\"'’" and block[cut : cut + 1].isalnum() and block[cut - 2] not in "!?":
            cut -= 1  # in `home."Hello`, the quote opens the next sentence
        yield start + begin, start + cut
        begin = cut
    yield start + begin, end


def _ends_sentence(block: str, begin: int, stop: re.Match[str]) -> bool:
    before, after = block[max(begin, stop.start() - 24) : stop.start()], block[stop.end() : stop.end() + 48]
    following = WORD.findall(fold(after))[:3]
    next_word = following[0] if following else ""
    marks = fold(stop[0])
    if after.lstrip(" ")[:1] in (",", ";"):
        return False
    if marks[-1] in "\"'" and _is_speech_tag(fold(after)):
        return False
    if marks[-1] in "\"'" and marks[0] != ".":
        return not _SPEECH_VERBS.intersection(following)  # "Run!" she said.
    if marks.startswith(("..", ". . .")):
        return next_word in _OPENERS
    token = _TOKEN_BEFORE.search(before)
    if marks != "." or token is None:
        return True
    word = fold(token[0])
    if word[-1:].isdigit():
        is_list_number = len(word) <= 2 and stop.start() - begin < 8 and count_words(before) == 1
        return not (after[:1].isdigit() or is_list_number)
    if word in _NEVER_LAST or (word in _BEFORE_NUMBER and next_word[:1].isdigit()):
        return False
    if len(word) == 1 and _LETTER_AND_DOT.match(after):
        return False  # inside U.S. or p.m.
    if len(word) == 1 or word == "ph" or _SOMETIMES_LAST.fullmatch(word):
        return word == "i" or next_word in _OPENERS
    return True


def _is_speech_tag(after: str) -> bool:
    """Only who spoke, and then a stop: `"Go." she said.` In `"Go." She said it twice.` a sentence begins."""
    tag = _SPEECH_TAG.match(after)
    said = tag[1].split() if tag else []
    if len(said) > 2 and said[-1].endswith("ly"):
        said.pop()
    if len(said) > 1 and said[0] in _TAG_VERBS:  # no sentence begins "roared the old lion"
        return True
    if not 2 <= len(said) <= 3 or said[-1] not in _TAG_VERBS:
        return False
    return said[-1] not in _REACTIONS and said[0] not in ("we", "everyone", "everybody", "nobody")


def _cut_run_on(text: str, start: int, end: int) -> Iterator[Span]:
    found = list(WORD.finditer(text, start, end))
    least, ideal, most = PIECE_WORDS
    first = 0
    while len(found) > MAX_WORDS and len(found) - first > most:
        places = range(first + least, min(first + most, len(found) - least) + 1)
        # A clause boundary wins over the ideal length; the distance only breaks ties.
        first = max((_seam(text, found, at) - abs(at - first - ideal) / 20, at) for at in places)[1]
        cut = found[first].start()
        yield start, cut
        start = cut
    yield start, end


def _seam(text: str, found: list[re.Match[str]], at: int) -> float:
    """How much the gap before word `at` looks like the start of a clause."""
    previous, word, following = (fold(match[0]) for match in found[at - 1 : at + 2])
    if previous in _LINKS or previous in _UNFINISHED:
        return -1.0
    gap = text[found[at - 1].end() : found[at].start()]
    opens_clause = following in _SUBJECTS | {"then"} if word in _LINKS else word in _SUBJECTS
    return 2 * (";" in gap) + ("," in gap) + (word in _LINKS) + 1.2 * opens_clause
