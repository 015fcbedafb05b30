"""Separated text and workbooks, as numbered rows of cells."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time

from documents.errors import BadInput
from documents.limits import MAX_UNPACKED_BYTES

MAX_SHEET_ROWS = 1_048_576  # Excel's own limit
_ESCAPED = re.compile(r"_x(00[01][0-9A-Fa-f])_")  # how XLSX stores a carriage return

Row = tuple[int, list[str]]  # the line or row number, and the cells

csv.field_size_limit(2**31 - 1)  # an over-long essay is for the scorer to turn down, not the reader


def separated_rows(
    text: str, name: str, separator: str, *, padded: bool = False, quoted: bool = True, strict: bool = True
) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        skipinitialspace=padded,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=strict,
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadInput(
            f"{name}, line {line}: a quotation mark is not closed, or stands alone inside a cell. "
            'Write it as "" there, or save the file again from a spreadsheet.'
        ) from error


def workbook_sheets(data: bytes, name: str) -> dict[str, list[Row]]:
    """The visible sheets by title, without their empty rows."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise BadInput(f"{name} unpacks to over {MAX_UNPACKED_BYTES >> 20} MB. Split it up.")
        with (
            warnings.catch_warnings(action="ignore"),  # about styles and extensions, which are not read
            closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as workbook,
        ):
            sheets = {}
            for sheet in workbook.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # some programs record the wrong size
                    rows = zip(range(1, MAX_SHEET_ROWS + 1), sheet.values, strict=False)
                    sheets[sheet.title] = [
                        (number, [_cell_text(value) for value in values])
                        for number, values in rows
                        if values.count(None) < len(values)
                    ]
            return sheets
    except BadInput:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise BadInput(f"{name} is damaged, or is not an XLSX workbook. Save it as XLSX or CSV.") from error


def _cell_text(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return _ESCAPED.sub(lambda escape: chr(int(escape[1], 16)), value)
        case bool():
            return str(value).upper()
        case float() if value.is_integer():
            return str(int(value))
        case datetime() if value.time() == time():
            return value.date().isoformat()
    return str(value)
