"""Separated text and workbooks, as numbered rows of cells."""

import csv
import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

from documents.errors import BadInput
from documents.limits import MAX_UNPACKED_BYTES

MAX_SHEET_ROWS = 1_048_576  # Excel's own limit
MAX_READING_SECONDS = 120
_WORKBOOK_READER = Path(__file__).with_name("workbook.py")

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
    """The visible sheets of an XLSX, ODS or XLS by title, without their empty rows."""
    damaged = BadInput(f"{name} is damaged, or is not a workbook. Save it as XLSX or CSV.")
    too_big = BadInput(
        f"{name} has cells too far apart, or too many. Copy the table to a new workbook, or save it as CSV."
    )
    if data.startswith(b"PK"):
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                unpacked = sum(part.file_size for part in archive.infolist())
        except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
            raise damaged from error
        if unpacked > MAX_UNPACKED_BYTES:
            raise BadInput(f"{name} unpacks to over {MAX_UNPACKED_BYTES >> 20} MB. Split it up.")
    command = [sys.executable, "-P", str(_WORKBOOK_READER)]
    try:
        read = subprocess.run(command, input=data, capture_output=True, timeout=MAX_READING_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise too_big from error
    if b"PasswordError" in read.stderr:
        raise BadInput(f"{name} is locked with a password. Save a copy without it.")
    if read.returncode:
        is_too_big = read.returncode < 0 or b"MemoryError" in read.stderr or b"Cell limit" in read.stderr
        raise too_big if is_too_big else damaged
    return {
        title: [(number, cells) for number, cells in rows if number <= MAX_SHEET_ROWS]
        for title, rows in json.loads(read.stdout).items()
    }
