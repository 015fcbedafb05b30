"""Lines from the characters of a PDF page, without its watermark."""

import ctypes
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from documents.furniture import DROP_CAP_SCALE, RAISED_MARKS, Line

WATERMARK_SLOPE = 15  # degrees off level or upright; a crooked scan has less
WATERMARK_SIZE = 28  # points: from here on, grey or see-through letters are no heading
PALE = 150  # of 255
RAISED_SCALE = 0.85  # of the line's type size, and
RAISED_BY = 0.15  # how far above the line a footnote's number stands
SPACE_WIDTH = 0.15  # of the type size, at the least
_WRAP_HYPHENS = "\x02\ufffe"  # how PDFium gives a hyphen that ends a line


@dataclass(frozen=True)
class _Sign:
    text: str
    index: int
    size: float
    baseline: float
    before: str  # the white space that PDFium has in front of it


def printed_lines(text: Any, page_width: float, page_height: float) -> list[Line]:
    rows: list[list[_Sign]] = []
    for sign in _signs(text):
        if rows and _goes_on(rows[-1], sign, text):
            rows[-1].append(sign)
        else:
            rows.append([sign])
    return [_line(row, text, page_width, page_height) for row in rows]


def _signs(text: Any) -> Iterator[_Sign]:
    from pypdfium2 import raw

    matrix, x, y, before = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double(), ""
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text, index)
        sign = chr(code) if 0 < code < 0x110000 else "\ufffd"
        is_hyphen = sign in _WRAP_HYPHENS and raw.FPDFText_IsHyphen(text, index) == 1
        if not is_hyphen and sign < " " and (not sign.isspace() or sign in "\v\f\x1c\x1d\x1e\x1f"):
            sign = "\ufffd"  # a font's own number for a letter that it does not name
        if sign.isspace():
            before += sign
            continue
        raw.FPDFText_GetMatrix(text, index, matrix)
        area, width = abs(matrix.a * matrix.d - matrix.b * matrix.c), math.hypot(matrix.a, matrix.b)
        size = abs(raw.FPDFText_GetFontSize(text, index)) * area / (width or 1)
        slope = math.degrees(math.atan2(matrix.b, matrix.a)) % 90
        if min(slope, 90 - slope) > WATERMARK_SLOPE or (size >= WATERMARK_SIZE and _is_pale(text, index)):
            continue
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        yield _Sign("-" if is_hyphen else sign, index, size, y.value, before)
        before = "\n" if is_hyphen else ""


def _is_pale(text: Any, index: int) -> bool:
    from pypdfium2.raw import FPDFText_GetFillColor

    parts = [ctypes.c_uint() for _ in range(4)]
    if not FPDFText_GetFillColor(text, index, *parts):
        return False
    *colour, opacity = (part.value for part in parts)
    is_grey = PALE < min(colour) < 250 and max(colour) - min(colour) < 20  # white or pink may be a title
    return is_grey or 0 < opacity < PALE


def _gap(one: _Sign, after: _Sign, text: Any) -> float:
    return float(text.get_charbox(after.index, loose=True)[0] - text.get_charbox(one.index, loose=True)[2])


def _goes_on(row: Sequence[_Sign], sign: _Sign, text: Any) -> bool:
    """PDFium ends a line at a raised number, and may not end one after a drop cap."""
    last = row[-1]
    if len(row) <= 2 and last.text.isupper() and last.size > DROP_CAP_SCALE * sign.size:
        return False
    is_far = abs(sign.baseline - last.baseline) > last.size / 2
    if is_far and sign.text.isupper() and sign.size > DROP_CAP_SCALE * last.size:
        return False
    if "\n" not in sign.before:
        return True
    size = max(last.size, sign.size)
    return abs(sign.baseline - last.baseline) < 0.6 * size and -size / 2 < _gap(last, sign, text) < size


def _line(row: Sequence[_Sign], text: Any, page_width: float, page_height: float) -> Line:
    usual = sorted(row, key=lambda sign: sign.size)[len(row) // 2]
    pieces = []
    for at, sign in enumerate(row):
        if at and "\n" not in sign.before:
            pieces.append(sign.before)
        elif at and (" " in sign.before or _gap(row[at - 1], sign, text) > SPACE_WIDTH * usual.size):
            pieces.append(" ")
        is_raised = (
            sign.size < RAISED_SCALE * usual.size and sign.baseline - usual.baseline > RAISED_BY * usual.size
        )
        pieces.append(sign.text.translate(RAISED_MARKS) if is_raised else sign.text)
    # An emoji may come as the two halves that UTF-16 has for it.
    whole = "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    left, right = (text.get_charbox(row[at].index, loose=True)[side] for at, side in ((0, 0), (-1, 2)))
    return Line(whole, left, right, usual.baseline, usual.size, page_width, page_height)
