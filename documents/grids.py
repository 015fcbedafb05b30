"""Separated text and workbooks, as numbered rows of cells."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator

from documents.capped import run_capped
from documents.errors import BadInput
from documents.limits import MAX_SHEET_ROWS, MAX_UNPACKED_BYTES
from documents.problems import Cause, Unreadable
from documents.sparse_sheets import is_sheet
from documents.workbook import Row as Row
from documents.workbook import damaged_workbook, visible_sheets

MAX_ROW_SEPARATORS = 1_000_000  # a spreadsheet has 16,384 columns, but its cells may have commas too
# A sheet that was formatted down to its last row has this many bytes, nearly all of them saying nothing.
FORMATTED_SHEET_BYTES = range(20 * MAX_SHEET_ROWS, 300 * MAX_SHEET_ROWS)
_LINE = re.compile(r"[^\r\n]++(?:\r\n?|\n)?|\r\n?|\n")

csv.field_size_limit(2**31 - 1)  # an over-long essay is for the scorer to turn down, not the reader


def separated_rows(
    text: str, name: str, separator: str, *, padded: bool = False, quoted: bool = True, strict: bool = True
) -> Iterator[Row]:
    line, separators = 1, 0

    def lines() -> Iterator[str]:
        nonlocal separators
        for found in _LINE.finditer(text):  # not StringIO, which takes four bytes for each character
            separators += text.count(separator, *found.span())
            if separators > MAX_ROW_SEPARATORS:
                raise Unreadable(name, Cause.TOO_MANY_CELLS)
            yield found[0]

    reader = csv.reader(
        lines(),
        delimiter=separator,
        skipinitialspace=padded,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=strict,
    )
    try:
        for cells in reader:
            yield line, cells
            line, separators = reader.line_num + 1, 0
    except csv.Error as error:
        raise BadInput(
            f"{name}, line {line}: a quotation mark is not closed, or stands alone inside a cell. "
            'Write it as "" there, or save the file again from a spreadsheet.'
        ) from error


def workbook_sheets(data: bytes, name: str) -> dict[str, list[Row]]:
    """The visible sheets of an XLSX, ODS or XLS by title, without their empty rows."""
    require_within_unpacked_limit(data, name)
    return dict(run_capped(visible_sheets, data, name, name=name, cause=Cause.TOO_MANY_CELLS))


def require_within_unpacked_limit(data: bytes, name: str) -> None:
    """By the sizes that a workbook states. If they are false, the capped process's limits hold."""
    if (
        data.startswith(b"PK\x03\x04")
        and run_capped(_stated_size, data, name, name=name) > MAX_UNPACKED_BYTES
    ):
        raise BadInput(f"{name} unpacks to over {MAX_UNPACKED_BYTES >> 20} MB. Split it up.")


def _stated_size(data: bytes, name: str) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise damaged_workbook(name) from error
    formatted = [one.file_size for one in parts if is_sheet(one) and one.file_size in FORMATTED_SHEET_BYTES]
    return sum(part.file_size for part in parts) - max(formatted, default=0)
