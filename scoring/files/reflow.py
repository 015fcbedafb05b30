"""Paragraphs from printed lines: a PDF knows where each line stands, but not where a paragraph ends."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from scoring.text.lexicon import load_lexicon
from scoring.text.words import words

MARGIN_LINES = 2  # at the top and bottom of a page, where headers and page numbers stand
PARAGRAPH_GAP = 1.2  # times the usual step from line to line
WIDEST_MARGIN = 0.2  # of the page: lines that all end sooner were ended by the writer
SPARE_LETTERS = 3  # a word's width is only estimated, so a little room is still no room
_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page |p\. ?)?\d{1,3}(?: ?(?:of|/) ?\d{1,3})?[-–— ]*")
_LIST_ITEM = re.compile(r"[•●◦▪\uf0b7]|(?:[-–*]|\d{1,2}[.)]) ")
_SENTENCE_END = re.compile(r"[.!?:…][\"'”’)]*$")
_BROKEN_WORD = re.compile(r"([^\W\d_]+)-$")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


@dataclass(frozen=True)
class Line:
    """Measured in points, from the page's bottom left."""

    text: str
    left: float
    right: float
    bottom: float
    height: float
    page_width: float


def reflow(pages: Sequence[Sequence[Line]]) -> tuple[list[str], list[str]]:
    """The paragraphs, and the running headers and footers that were taken out."""
    repeats = Counter(key for page in pages for key in {_place(line) for line in _margins(page)})
    running = [line for page in pages for line in _margins(page) if _is_running(line, page, repeats)]
    dropped = set(running)
    lines = [line for page in pages for line in page if line not in dropped]
    steps = sorted(
        step for one, after in pairwise(lines) if (step := one.bottom - after.bottom) > one.height / 2
    )
    usual_step = steps[len(steps) // 4] if steps else 0
    edge = max((line.right for line in lines), default=0)
    used = set(words(" ".join(line.text for line in lines)))
    paragraphs = [line.text for line in lines[:1]]
    for line, after in pairwise(lines):
        if _ends_paragraph(line, after, usual_step, edge):
            paragraphs.append(after.text)
        else:
            paragraphs[-1] = _join(paragraphs[-1], after.text, used)
    return [text.translate(_LIGATURES) for text in paragraphs], [line.text for line in running]


def _margins(page: Sequence[Line]) -> list[Line]:
    downwards = sorted(page, key=lambda line: -line.bottom)
    return downwards[:MARGIN_LINES] + downwards[MARGIN_LINES:][-MARGIN_LINES:]


def _place(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "0", line.text), round(line.bottom)


def _is_running(line: Line, page: Sequence[Line], repeats: Counter[tuple[str, int]]) -> bool:
    """It stands apart from the body, and is a page number or is also on another page."""
    if _PAGE_NUMBER.fullmatch(line.text):
        return True
    is_prose = len(line.text) > 60 or _SENTENCE_END.search(line.text)
    return repeats[_place(line)] > 1 and not is_prose and len(page) > 1


def _ends_paragraph(line: Line, after: Line, usual_step: float, edge: float) -> bool:
    letter = (after.right - after.left) / len(after.text)
    room = max(edge, line.page_width * (1 - WIDEST_MARGIN)) - line.right
    had_room = room > letter * (len(after.text.split()[0]) + SPARE_LETTERS)
    has_gap = line.bottom - after.bottom > PARAGRAPH_GAP * usual_step > 0
    is_finished = bool(_SENTENCE_END.search(line.text))
    if _LIST_ITEM.match(after.text) and (is_finished or had_room):
        return True
    if after.text[0].islower() and not is_finished:  # in mid-sentence, unless all the layout says otherwise
        return has_gap and had_room
    if has_gap:
        return True
    if is_finished and after.left - line.left > line.height and after.bottom < line.bottom:  # an indent
        return True
    # A name or a title is much shorter than a line; in narrow text, a line before "I" or "Monday" is not.
    is_short = line.right - line.left < 0.75 * (edge - line.left)
    return had_room and (is_finished or is_short) and _had_room_in_text(line, after, edge, letter)


def _had_room_in_text(line: Line, after: Line, edge: float, letter: float) -> bool:
    """Text may be wrapped well inside the page; its longest line then shows where."""
    is_wrapped = edge > line.page_width / 2
    return not is_wrapped or edge - line.right > letter * (len(after.text.split()[0]) + SPARE_LETTERS)


def _join(text: str, more: str, used: set[str]) -> str:
    """A hyphen goes if it only broke a word (fam-ily), and stays if it is part of one (ice-cold)."""
    if text.endswith("\u00ad"):
        return text[:-1] + more
    broken = _BROKEN_WORD.search(text[-40:])
    if not broken:
        return f"{text} {more}"
    head, tail = broken[1].lower(), "".join(words(more)[:1])
    is_one_word = more[0].islower() and f"{head}-{tail}" not in used and _is_one_word(head, tail, used)
    return text[:-1] + more if is_one_word else text + more


def _is_one_word(head: str, tail: str, used: set[str]) -> bool:
    known = load_lexicon()
    return head + tail in used or head + tail in known or not (head in known and tail in known)
