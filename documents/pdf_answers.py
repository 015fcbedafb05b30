"""What was typed on top of a PDF, in form fields and text boxes. It is no part of the page's own text."""

import ctypes
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from documents.furniture import Line

USUAL_TYPE_SIZE = 12


def typed_answers(page: Any) -> tuple[list[Line], bool]:
    """Also whether a box has only a drawing of its words. All other annotations are hidden."""
    from pypdfium2 import raw

    answers, has_drawn = [], False
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        is_hidden = raw.FPDFAnnot_GetFlags(annotation) & (
            raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
        )
        text = None if is_hidden else _typed_in(annotation, page.formenv)
        if text:
            box = raw.FS_RECTF()
            raw.FPDFAnnot_GetRect(annotation, box)
            baseline = max(box.top, box.bottom) - USUAL_TYPE_SIZE
            answers.append(
                Line(text, box.left, box.right, baseline, USUAL_TYPE_SIZE, page.get_width(), is_typed=True)
            )
        if text == "":
            has_drawn = True
        else:
            raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
        raw.FPDFPage_CloseAnnot(annotation)
    return answers, has_drawn


def flatten(page: Any) -> None:
    """Prints the annotations on to the page, which must then be opened again."""
    from pypdfium2 import raw

    raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)


def with_answers(printed: Sequence[Line], answers: Sequence[Line]) -> list[Line]:
    """Each answer comes after the question that stands above it, or beside it."""
    lines = list(printed)
    for answer in sorted(answers, key=lambda one: (-one.bottom, one.left)):
        above = [at for at, line in enumerate(lines) if line.bottom > answer.bottom - answer.height / 2]
        lines.insert(min(above, key=lambda at: (lines[at].bottom, -at), default=-1) + 1, answer)
    return lines


def _typed_in(annotation: Any, form: Any) -> str | None:
    """None for what nobody types an answer in: a link, a button, a sticky note."""
    from pypdfium2 import raw

    def entry(key: bytes) -> str:
        return _string(partial(raw.FPDFAnnot_GetStringValue, annotation, key))

    kind = raw.FPDFAnnot_GetSubtype(annotation)
    if kind == raw.FPDF_ANNOT_FREETEXT:
        return entry(b"Contents")
    if kind != raw.FPDF_ANNOT_WIDGET:
        return None
    if form and raw.FPDFAnnot_GetFormFieldType(form, annotation) == raw.FPDF_FORMFIELD_TEXTFIELD:
        return _string(partial(raw.FPDFAnnot_GetFormFieldValue, form, annotation))
    return entry(b"V") if entry(b"FT") == "Tx" else None


def _string(fetch: Callable[[Any, int], int]) -> str:
    size = fetch(None, 0)
    buffer = (ctypes.c_ushort * (size // 2 + 1))()
    fetch(buffer, size)
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\x00").strip()
