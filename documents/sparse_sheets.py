"""XLSX sheets that are mostly nothing: a stray cell in column XFD, or formatting down to the last row.

As a rectangle such a sheet takes gigabytes. So Calamine gets a listing in its place, with a row for each
filled cell: its place in column A, and the cell itself in B. Calamine still works out every value.
"""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import IO, Any
from uuid import uuid4

from documents.limits import MAX_SHEET_COLUMNS

LARGEST_RECTANGLE = 1_000_000  # cells, of 32 bytes each
MOST_LISTED_CELLS = 200_000  # a fuller sheet would cost more as a listing
_CHUNK_BYTES = 2**20
_MARK = uuid4().hex  # heads a listing, and no file can know it
_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_CELL = re.compile(rb"<c( [^<>]*+)(?<!/)>(.*?)</c>", re.DOTALL)
_PLACE = re.compile(rb' r="([A-Z]{1,3})(\d{1,7})"')


def is_sheet(part: zipfile.ZipInfo) -> bool:
    return bool(_SHEET.fullmatch(part.filename))


def with_listings(data: bytes) -> bytes:
    """The same workbook, unless it has such a sheet."""
    if not data.startswith(b"PK"):
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sparse = [part for part in archive.infolist() if is_sheet(part) and _is_sparse(archive, part)]
        if not sparse:
            return data
        with zipfile.ZipFile(listed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
            for part in archive.infolist():
                with archive.open(part) as source, copy.open(part.filename, "w") as target:
                    target.writelines(_listing(source) if part in sparse else _chunks(source))
    return listed.getvalue()


def is_listing(first_row: Sequence[object]) -> bool:
    return first_row[0] == _MARK


def listed_rows(listing: Sequence[Sequence[Any]]) -> Iterator[tuple[int, list[object]]]:
    rows: defaultdict[int, list[object]] = defaultdict(list)
    for place, value in listing[1:]:
        number, column = divmod(int(place), MAX_SHEET_COLUMNS)
        cells = rows[number]
        cells += [""] * (column + 1 - len(cells))
        cells[column] = value
    return iter(sorted(rows.items()))


def _is_sparse(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bool:
    height = width = filled = 0
    with archive.open(part) as sheet:
        for attributes, _ in _filled_cells(sheet):
            if not (place := _PLACE.search(attributes)):
                return False  # each cell follows the last, so there is no gap to speak of
            height, width = max(height, int(place[2])), max(width, _column(place[1]) + 1)
            if (filled := filled + 1) > MOST_LISTED_CELLS:
                return False
    return height * width > LARGEST_RECTANGLE


def _listing(sheet: IO[bytes]) -> Iterator[bytes]:
    mark = b'<c t="str"><v>%b</v></c>' % _MARK.encode()
    yield b"<worksheet><sheetData><row>%b</row>" % (mark * 2)
    for attributes, content in _filled_cells(sheet):
        if (place := _PLACE.search(attributes)) and (column := _column(place[1])) < MAX_SHEET_COLUMNS:
            number = int(place[2]) * MAX_SHEET_COLUMNS + column
            yield b"<row><c><v>%d</v></c><c%b>%b</c></row>" % (number, _PLACE.sub(b"", attributes), content)
    yield b"</sheetData></worksheet>"


def _filled_cells(sheet: IO[bytes]) -> Iterator[tuple[bytes, bytes]]:
    """The attributes and content of each. A million blank rows are too many to parse as XML in Python."""
    rest = b""
    for chunk in _chunks(sheet):
        rows, _, rest = (rest + chunk).rpartition(b"<row ")
        if b"</c>" in rows:
            yield from _CELL.findall(rows)
    yield from _CELL.findall(rest)


def _chunks(part: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: part.read(_CHUNK_BYTES), b"")


@cache
def _column(letters: bytes) -> int:
    """A is 0."""
    return sum((letter - ord("A") + 1) * 26**at for at, letter in enumerate(reversed(letters))) - 1
