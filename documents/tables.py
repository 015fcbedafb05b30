"""Rows from JSON Lines, CSV and XLSX files, as people really save them.

The content decides the format, not the file's name. Cell text is never trimmed or otherwise altered,
since sentence offsets count into it.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from documents.columns import Columns
from documents.encodings import decode_text
from documents.errors import BadInput
from documents.grids import Row, separated_rows, workbook_sheets
from documents.json_rows import json_rows, looks_like_json

MAX_UPLOAD_BYTES = 20 * 1024**2
HEADER_SEARCH_ROWS = 50  # titles and notes above the headings
NO_SEPARATOR = "\x1f"  # first, so that a single column is never cut at its commas
SEPARATORS = (NO_SEPARATOR, ",", ";", "\t", "|")
FENCE = "```"
OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text document",
    b"\x1f\x8b": "compressed",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}

Aliases = Mapping[str, Sequence[str]]


def read_rows(
    path: Path | str, required: Sequence[str], optional: Sequence[str] = (), *, aliases: Aliases | None = None
) -> list[dict[str, str]]:
    """Every row has every required and optional key; an absent cell is "". Blank rows are left out.

    Headings match whatever their capitals, spacing and punctuation; `aliases` gives a column more names.
    """
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise BadInput(f"Could not read {path}: {error.strerror}. Check the file's name.") from error
    return _read(data, Path(path).name, Columns(required, optional, aliases or {}))


def read_uploaded_rows(
    data: bytes,
    filename: str,
    required: Sequence[str],
    optional: Sequence[str] = (),
    *,
    aliases: Aliases | None = None,
    most_rows: int | None = None,
) -> list[dict[str, str]]:
    """Like `read_rows`, within the limits for uploads."""
    if len(data) > MAX_UPLOAD_BYTES:
        raise BadInput(f"{filename} is over {MAX_UPLOAD_BYTES >> 20} MB. Split it into smaller files.")
    rows = _read(data, filename, Columns(required, optional, aliases or {}))
    if most_rows is not None and len(rows) > most_rows:
        raise BadInput(f"{filename} has {len(rows):,} rows, and the limit is {most_rows:,}. Split it up.")
    return rows


def _read(data: bytes, name: str, columns: Columns) -> list[dict[str, str]]:
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data, name, columns)
    for start, kind in OTHER_FORMATS.items():
        if data.startswith(start):
            raise BadInput(f"{name} is {kind}. Save the table as XLSX, CSV or JSON Lines.")
    text = decode_text(data, name).removesuffix("\x1a")  # DOS's end-of-file mark
    if text.startswith(FENCE) and text.rstrip().endswith(FENCE):  # copied from a chat or a wiki
        text = "\n" + text.rstrip().removesuffix(FENCE).partition("\n")[2]
    if not text.strip():
        raise BadInput(f"{name} is empty. It needs the columns {', '.join(columns.required)}.")
    if looks_like_json(text):
        return json_rows(text, name, columns)
    return _read_separated(text, name, columns)


def _read_workbook(data: bytes, name: str, columns: Columns) -> list[dict[str, str]]:
    """Every sheet that has the columns, in order: teachers keep a sheet for each class."""
    sheets = workbook_sheets(data, name)
    headers = {title: _likeliest_header(rows, columns) for title, rows in sheets.items()}
    usable = {title: row for title, row in headers.items() if columns.complete(columns.find(row[1]))}
    if not usable:
        raise columns.missing_error(name, _likeliest_header(headers.values(), columns)[1])
    return [
        row
        for title, header in usable.items()
        for row in _rows_under(header, sheets[title], columns, f"{name}, sheet {title}, row")
    ]


def _read_separated(text: str, name: str, columns: Columns) -> list[dict[str, str]]:
    headers = {
        (separator, padded): _likeliest_header(
            separated_rows(text, name, separator, padded=padded, strict=False), columns
        )
        for separator in SEPARATORS
        for padded in (False, True)
    }
    (separator, padded), header = max(headers.items(), key=lambda item: _fit(item[1], columns))
    if not columns.complete(columns.find(header[1])):
        raise columns.missing_error(name, header[1])
    # In `id, prompt, text` the space belongs to the separator.
    padded = padded or (len(header[1]) > 1 and all(cell.startswith(" ") for cell in header[1][1:]))
    try:
        rows = list(separated_rows(text, name, separator, padded=padded))
    except BadInput:
        # Typed or pasted without any quoting: fine, if that reading gives a regular table.
        with suppress(BadInput):
            rows = list(separated_rows(text, name, separator, padded=padded, quoted=False))
            body = [cells for line, cells in rows if line > header[0] and cells]
            if separator != "," and all(len(cells) == len(header[1]) for cells in body):
                return _rows_under(header, rows, columns, f"{name}, line")
        raise
    for line, cells in rows:
        if line > header[0] and "".join(cells[len(header[1]) :]).strip():
            raise BadInput(
                f"{name}, line {line} has {len(cells)} cells under {len(header[1])} headings. "
                f"Put quotation marks round any cell with {separator!r} in it."
            )
    return _rows_under(header, rows, columns, f"{name}, line")


def _likeliest_header(rows: Iterable[Row], columns: Columns) -> Row:
    filled = islice((row for row in rows if "".join(row[1]).strip()), HEADER_SEARCH_ROWS)
    best: Row = (0, [])
    for row in filled:
        if columns.complete(columns.find(row[1])):
            return row
        if not best[1] or len(columns.find(row[1])) > len(columns.find(best[1])):
            best = row
    return best


def _fit(header: Row, columns: Columns) -> tuple[bool, int, int]:
    found = columns.find(header[1])
    return columns.complete(found), len(found), len(header[1])


def _rows_under(header: Row, rows: Iterable[Row], columns: Columns, where: str) -> list[dict[str, str]]:
    found = columns.find(header[1])
    picked = (
        columns.pick(found, cells, f"{where} {number}")
        for number, cells in rows
        # Files that were joined end to end repeat their headings.
        if number > header[0] and [cell.lstrip("\ufeff") for cell in cells] != header[1]
    )
    return [row for row in picked if "".join(row.values()).strip()]
