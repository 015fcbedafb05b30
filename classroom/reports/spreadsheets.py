"""Writing XLSX and CSV, so that a spreadsheet takes numbers as numbers and text as text."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

from django.utils import timezone

Value = str | int | Decimal | datetime | None

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
CSV_TYPE = "text/csv; charset=utf-8"
COLUMN_WIDTH = 18
MAX_STEM_CHARS = 60

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# What Excel would take for a formula, or for a date or a number, as it does "7/10".
_NOT_TAKEN_AS_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]|[\d\s/.,:%-]+$")


@dataclass(frozen=True)
class Sheet:
    title: str
    rows: Sequence[Sequence[Value]]  # the first is the header


def file_name(title: str, extension: str) -> str:
    """Letters of any script, digits and hyphens: safe in a header and on every system."""
    stem = "-".join(re.findall(r"[^\W_]+", title))[:MAX_STEM_CHARS].strip("-")
    return f"{stem}-{timezone.localdate()}.{extension}"


def to_csv(sheet: Sheet) -> bytes:
    """With a byte-order mark, without which Excel misreads any name that is not ASCII."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_field, row) for row in sheet.rows)
    return text.getvalue().encode("utf-8-sig")


def _csv_field(value: Value) -> Value:
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M}"
    if isinstance(value, str):
        value = _NOT_IN_XML.sub("", value)
        return f"'{value}" if _NOT_TAKEN_AS_TEXT.match(value) else value
    return value


def to_xlsx(sheets: Sequence[Sheet]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    book.remove(book.worksheets[0])
    for sheet in sheets:
        page = book.create_sheet(sheet.title)
        for row_number, row in enumerate(sheet.rows, start=1):
            for column_number, value in enumerate(row, start=1):
                if value not in (None, ""):
                    _fill(page.cell(row_number, column_number), value)
        for heading in page[1]:
            heading.font, heading.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
            page.column_dimensions[heading.column_letter].width = COLUMN_WIDTH
        page.freeze_panes, page.auto_filter.ref = "B2", page.dimensions
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _fill(cell: Any, value: Value) -> None:
    if isinstance(value, datetime):
        cell.number_format = "yyyy-mm-dd hh:mm"
        cell.value = timezone.make_naive(value)  # a spreadsheet has no time zones
    elif isinstance(value, str):
        cell.value = _NOT_IN_XML.sub("", value)
        cell.data_type = "s"  # openpyxl takes "=1+1" for a formula
        if _NOT_TAKEN_AS_TEXT.match(value):
            cell.quotePrefix = True  # so it stays text after an edit too
    else:
        cell.value = value
