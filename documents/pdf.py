"""The printed lines of a PDF. PDFium is not thread-safe, so only a worker may call this."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

from documents.limits import MAX_ESSAY_CHARS
from documents.problems import Cause, Unreadable
from documents.reflow import Line, reflow

MAX_PAGES = 300  # the longest essay, double-spaced in large type
MAX_PRINTED_CHARS = 2 * MAX_ESSAY_CHARS  # with headers and line ends, which are dropped later
SCAN_SHARE = 0.6  # of a page that one picture covers
STAMP_CHARS = 80  # a scanner's own line of text, or a page number
GARBLED_SHARE = 0.2  # of characters that the font does not name
_WRAP_HYPHENS = "\x02\ufffe"  # how PDFium gives a hyphen that ends a line


def read_pdf(data: bytes, name: str) -> tuple[list[str], list[str]]:
    """The paragraphs, and the lines that are repeated as page headers or footers."""
    import pypdfium2 as pdfium

    try:
        with closing(pdfium.PdfDocument(data)) as document:
            pages = _pages(document, name)
    except pdfium.PdfiumError as error:
        is_locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        raise Unreadable(name, Cause.LOCKED if is_locked else Cause.DAMAGED) from error
    text = "".join(line.text for lines in pages for line in lines)
    if sum(
        sign == "\ufffd" or not sign.isprintable() for sign in "".join(text.split())
    ) > GARBLED_SHARE * len(text):
        raise Unreadable(name, Cause.GARBLED)
    return reflow(pages)


def _pages(document: Any, name: str) -> list[list[Line]]:
    if len(document) > MAX_PAGES:
        raise Unreadable(name, Cause.TOO_LONG)
    pages, printed, scans, has_pictures = [], 0, 0, False
    for page in document:
        with closing(page), closing(page.get_textpage()) as text:
            printed += text.count_chars()
            if printed > MAX_PRINTED_CHARS:
                raise Unreadable(name, Cause.TOO_LONG)
            pages.append(list(_lines(text, page.get_width())))
            if text.count_chars() < STAMP_CHARS:
                covered = _picture_share(page)
                scans += covered > SCAN_SHARE
                has_pictures |= covered > 0
    if scans == len(pages) or (has_pictures and not any(pages)):
        raise Unreadable(name, Cause.SCANNED)
    if scans:
        raise Unreadable(name, Cause.PARTLY_SCANNED)
    return pages


def _picture_share(page: Any) -> float:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    boxes = [picture.get_bounds() for picture in page.get_objects([FPDF_PAGEOBJ_IMAGE])]
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return float(area / max(page.get_width() * page.get_height(), 1))


def _lines(text: Any, page_width: float) -> Iterator[Line]:
    from pypdfium2.raw import FPDFText_GetUnicode

    signs: list[str] = []
    inked: list[int] = []
    count = text.count_chars()
    for index in range(count):
        code = FPDFText_GetUnicode(text, index)
        sign = chr(code) if 0 < code < 0x110000 else "\ufffd"
        signs.append("-" if sign in _WRAP_HYPHENS else sign)
        if not sign.isspace():
            inked.append(index)
        if sign == "\n" or sign in _WRAP_HYPHENS or index == count - 1:
            if inked:
                left = text.get_charbox(inked[0], loose=True)[0]
                right = text.get_charbox(inked[-1], loose=True)[2]
                _, bottom, _, top = text.get_charbox(inked[len(inked) // 2], loose=True)
                # An emoji may come as the two halves that UTF-16 has for it.
                whole = "".join(signs).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
                yield Line(whole.strip(), left, right, bottom, top - bottom, page_width)
            signs, inked = [], []
