"""What is printed on a page outside the flow of its sentences: headers, footnotes and drop caps."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from documents.known_words import known_words
from documents.words import words

MARGIN_LINES = 2  # at the top and bottom of a page, where headers and page numbers stand
MOST_HEADER_LINES = 6
MARGIN_POINTS = 60  # the body's first and last lines stand further from the paper's edge
SET_APART = 1.5  # times the usual step from line to line
SMALL_PRINT = 0.93  # of the body's type size
DROP_CAP_SCALE = 1.9  # a drop cap is at least two lines tall
RAISED_MARKS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
SENTENCE_END = re.compile(r"[.!?:…][\"'”’)]*$")
_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page |p\. ?)?\d{1,3}(?: ?(?:of|/) ?\d{1,3})?[-–— ]*")
_MARK = re.compile(r"[⁰¹²³⁴-⁹]+|[*†‡]+")
_NOTE = re.compile(rf"{_MARK.pattern}|\d{{1,3}}(?!\d)|[ivx]{{1,4}}(?= )")
_INITIAL = re.compile(r"[\"'“‘]?[^\W\d_]")


@dataclass(frozen=True)
class Line:
    """Measured in points, from the page's bottom left."""

    text: str
    left: float
    right: float
    bottom: float
    height: float  # the type size
    page_width: float
    page_height: float = 0
    is_typed: bool = False  # a whole answer, from a form field or a text box


Page = Sequence[Line]


def body_of(pages: Sequence[Page]) -> tuple[list[Line], list[Line]]:
    """The lines to read, and the running headers and footers that were taken out."""
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in _downwards(page):
            sizes[round(line.height, 1)] += len(line.text)
    size = max(sizes, key=sizes.__getitem__, default=0)
    repeats = Counter(key for page in pages for key in {_place(line) for line in page})
    body, running, small_print, had_notes = [], [], [], False
    for page in pages:
        taken = _running(page, repeats, size)
        running += taken
        page = _with_drop_caps([line for line in page if line not in taken], size)
        notes = _footnotes(page, size, may_go_on=had_notes)
        page = [line for line in page if line not in notes]
        marks = {_mark_of(note) for note in notes} & _marks_in(page)
        body += [_without(marks, line) for line in page]
        if not marks:  # nothing points to it, so it may be the pupil's own small print
            small_print += notes
        had_notes = bool(marks)
    return body + small_print, running


def usual_step(lines: Page) -> float:
    steps = sorted(
        step for one, after in pairwise(lines) if (step := one.bottom - after.bottom) > one.height / 2
    )
    return steps[len(steps) // 4] if steps else 0


def _downwards(page: Page) -> list[Line]:
    return sorted((line for line in page if not line.is_typed), key=lambda line: -line.bottom)


def _place(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "0", line.text), round(line.bottom)


def _running(page: Page, repeats: Counter[tuple[str, int]], size: float) -> list[Line]:
    """Page numbers, and what is also on another page. If that reads like prose, it must stand apart."""
    lines, found = _downwards(page), set()
    for inwards in (lines, lines[::-1]):
        for line in inwards[:MARGIN_LINES]:
            is_prose = len(line.text) > 60 or SENTENCE_END.search(line.text)
            is_repeated = repeats[_place(line)] > 1 and len(page) > 1
            if _PAGE_NUMBER.fullmatch(line.text) or (is_repeated and not is_prose):
                found.add(line)
        block = list(takewhile(lambda line: repeats[_place(line)] > 1, inwards))
        if 0 < len(block) <= min(MOST_HEADER_LINES, len(lines) - 1):
            gap = abs(block[-1].bottom - inwards[len(block)].bottom)
            is_apart = gap > SET_APART * usual_step(lines) and _is_near_edge(block[0], 2 * MARGIN_POINTS)
            found.update(
                line
                for line in block
                if not _mark_of(line) or _is_near_edge(line, MARGIN_POINTS)
                if is_apart or _is_near_edge(line, MARGIN_POINTS) or line.height < SMALL_PRINT * size
            )
    return [line for line in lines if line in found]


def _is_near_edge(line: Line, points: float) -> bool:
    return min(line.bottom, abs(line.page_height - line.bottom)) < points


def _mark_of(line: Line) -> str:
    return note[0].translate(RAISED_MARKS) if (note := _NOTE.match(line.text)) else ""


def _marks_in(lines: Page) -> set[str]:
    return {mark for line in lines for mark in _MARK.findall(line.text, 1)}


def _footnotes(page: Page, size: float, *, may_go_on: bool) -> list[Line]:
    """Small print at the foot that is numbered, or all from a raised number that the text points to."""
    lines = _downwards(page)
    small = list(takewhile(lambda line: line.height < SMALL_PRINT * size, reversed(lines)))[::-1]
    if small and len(small) < len(lines):
        numbered = next((at for at, line in enumerate(small) if _mark_of(line)), len(small))
        return small if may_go_on else small[numbered:]
    for at, line in enumerate(lines):
        if line.text[0].isdigit() and _MARK.match(line.text) and _mark_of(line) in _marks_in(lines[:at]):
            return lines[at:]
    return []


def _without(marks: set[str], line: Line) -> Line:
    text = _MARK.sub(lambda mark: "" if mark[0] in marks else mark[0], line.text)
    return line if text == line.text else replace(line, text=" ".join(text.split()) or line.text)


def _with_drop_caps(page: Page, size: float) -> list[Line]:
    """A drop cap goes back to the start of the highest line beside it."""
    lines = list(page)
    for cap in page:
        if cap.height < DROP_CAP_SCALE * size or not _INITIAL.fullmatch(cap.text):
            continue
        beside = [
            line
            for line in lines
            if line.height < DROP_CAP_SCALE * size
            and -size < line.left - cap.right < 2 * size
            and -size < line.bottom - cap.bottom < 0.75 * cap.height
        ]
        if beside:
            first = max(beside, key=lambda line: line.bottom)
            lines[lines.index(first)] = replace(first, text=_with_initial(cap.text, first.text))
            lines.remove(cap)
    return lines


def _with_initial(initial: str, rest: str) -> str:
    letter, word = initial[-1].lower(), "".join(words(rest)[:1])
    is_word = letter in "ai" and rest[0].isalpha() and letter + word not in known_words()
    return f"{initial} {rest}" if is_word and word in known_words() else initial + rest
