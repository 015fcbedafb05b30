"""The printed lines of a PDF. PDFium is not thread-safe, and runs only in the capped process."""

import re
from contextlib import closing
from typing import Any

from documents.capped import run_capped
from documents.ligatures import restore_ligatures
from documents.limits import MAX_ESSAY_CHARS
from documents.pdf_answers import flatten, typed_answers, with_answers
from documents.pdf_lines import printed_lines
from documents.problems import Cause, Unreadable
from documents.reflow import Line, reflow

MAX_PAGES = 300  # the longest essay, double-spaced in large type
MAX_PRINTED_CHARS = 2 * MAX_ESSAY_CHARS  # with headers and line ends, which are dropped later
SCAN_SHARE = 0.6  # of a page that one picture covers
STAMP_CHARS = 80  # a scanner's own line of text, or a page number
GARBLED_SHARE = 0.2  # of characters that the font does not name
_STAMP = re.compile(
    r"(?i)draft|confidential|sample|copy|do not copy|(?:scanned|created|made) (?:with|by|using) [^.]{1,40}"
)
_HOLE_IN_A_WORD = re.compile(r"[a-z][\ufffd\ue000-\uf8ff][a-z]")


def read_pdf(data: bytes, name: str) -> tuple[list[str], list[str]]:
    """The paragraphs, and the lines that are repeated as page headers or footers."""
    paragraphs, headers = run_capped(_read_pdf, data, name, name=name)
    return paragraphs, headers


def _read_pdf(data: bytes, name: str) -> tuple[list[str], list[str]]:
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
    paragraphs, headers = reflow(pages)
    paragraphs = restore_ligatures(paragraphs)
    if any(map(_HOLE_IN_A_WORD.search, paragraphs)):
        raise Unreadable(name, Cause.GARBLED)
    return paragraphs, headers


def _pages(document: Any, name: str) -> list[list[Line]]:
    if len(document) > MAX_PAGES:
        raise Unreadable(name, Cause.TOO_LONG)
    document.init_forms()
    pages, printed, scans, has_pictures = [], 0, 0, False
    for number in range(len(document)):
        with closing(document[number]) as page:
            answers, has_drawn_answers = typed_answers(page)
            if has_drawn_answers:
                flatten(page)
        with closing(document[number]) as page, closing(page.get_textpage()) as text:
            printed += text.count_chars() + sum(len(answer.text) for answer in answers)
            if printed > MAX_PRINTED_CHARS:
                raise Unreadable(name, Cause.TOO_LONG)
            lines = printed_lines(text, *page.get_size())
            if not answers and (len(lines) < 2 or sum(len(line.text) for line in lines) < STAMP_CHARS):
                covered = _picture_share(page)
                scans += covered > SCAN_SHARE
                has_pictures |= covered > 0
            pages.append(with_answers(lines, answers))
    if all(_STAMP.fullmatch(line.text) for lines in pages for line in lines):
        pages = [[] for _ in pages]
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
