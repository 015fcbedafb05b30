"""Paragraphs from printed lines: a PDF knows where each line stands, but not where a paragraph ends."""

import re
from collections.abc import Sequence
from itertools import pairwise

from documents.furniture import MARGIN_LINES, SENTENCE_END, Line, body_of, usual_step
from documents.known_words import KNOWN_WORDS_FILE, known_words
from documents.words import words

__all__ = ["KNOWN_WORDS_FILE", "MARGIN_LINES", "Line", "reflow"]  # all were released under this name

PARAGRAPH_GAP = 1.2  # times the usual step from line to line
NARROWEST_TEXT = 0.7  # of the page: lines that all end sooner were ended by the writer
SHORT_LINE = 0.75  # of a full line: a name or a title, though it has no full stop
COLUMN_LINES = 10  # more than an address at the top right of a letter
SPARE_LETTERS = 3  # a word's width is only estimated, so a little room is still no room
_LIST_ITEM = re.compile(r"[•●◦▪\uf0b7]|(?:[-–*]|\d{1,2}[.)]) ")
_BROKEN_WORD = re.compile(r"([^\W\d_]+)-$")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


def reflow(pages: Sequence[Sequence[Line]]) -> tuple[list[str], list[str]]:
    """The paragraphs, and the running headers and footers that were taken out."""
    lines, running = body_of(pages)
    step = usual_step(lines)
    edges = _right_edges(lines)
    used = set(words(" ".join(line.text for line in lines)))
    paragraphs = [line.text for line in lines[:1]]
    for line, after in pairwise(lines):
        if _ends_paragraph(line, after, step, edges[line.left >= line.page_width / 2]):
            paragraphs.append(after.text)
        else:
            paragraphs[-1] = _join(paragraphs[-1], after.text, used)
    return [text.translate(_LIGATURES) for text in paragraphs], [line.text for line in running]


def _right_edges(lines: Sequence[Line]) -> tuple[float, float]:
    """Where lines wrap: those that start in the page's left half, and those in its right."""
    width = max((line.page_width for line in lines), default=0)
    edge = max((line.right for line in lines), default=0)
    first_column = [line.right for line in lines if line.left < width / 2]
    second_column = [line for line in lines if line.left >= width / 2]
    if first_column and len(second_column) >= COLUMN_LINES:
        return min(max(first_column), width / 2), edge
    edge = max(edge, width * NARROWEST_TEXT)
    return edge, edge


def _ends_paragraph(line: Line, after: Line, step: float, edge: float) -> bool:
    if line.is_typed or after.is_typed:
        return True
    letter = (after.right - after.left) / len(after.text)
    had_room = edge - line.right > letter * (len(after.text.split()[0]) + SPARE_LETTERS)
    has_gap = line.bottom - after.bottom > PARAGRAPH_GAP * step > 0
    is_finished = bool(SENTENCE_END.search(line.text))
    if after.text[0].islower() and not is_finished:  # in mid-sentence, unless all the layout says otherwise
        return has_gap and had_room
    is_indented = after.left - line.left > line.height and after.bottom < line.bottom
    if has_gap or (is_finished and (is_indented or _LIST_ITEM.match(after.text))):
        return True
    is_short = line.right - line.left < SHORT_LINE * (edge - line.left)
    return had_room and (is_finished or is_short)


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
    known = known_words()
    return head + tail in used or head + tail in known or not (head in known and tail in known)
