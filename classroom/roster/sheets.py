"""A roster's bytes as rows of tidy cells, under their headings if they have any."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from accounts.fields import one_line
from classroom.roster.headings import fit
from documents.encodings import decode_text
from documents.grids import Row, separated_rows, workbook_sheets
from documents.json_rows import looks_like_json
from documents.tables import (
    FENCE,
    HEADER_SEARCH_ROWS,
    MAX_UPLOAD_BYTES,
    NO_SEPARATOR,
    OTHER_FORMATS,
    SEPARATORS,
)
from scoring.errors import BadInput

MAX_ROSTER_ROWS = 5_000
MAX_COLUMNS = 100
MAX_CELL_CHARS = 200  # more than any name, so a cut cell is still seen to be too long
SAMPLE_CHARS = 100_000
MOST_PLAIN_TITLES = 3  # more rows like names above a lone heading, and it is a pupil's name itself
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad"))
_KEPT_AS_TEXT = re.compile(r'="(.*)"')  # how some exports stop a spreadsheet from converting a cell
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_NOT_IN_NAMES = re.compile(r"[\d:]")
_WIDE_GAP = re.compile(r"(?<=\S) {2,}")


@dataclass(frozen=True)
class Sheet:
    title: str
    headings: list[str]  # empty if none were recognised
    rows: list[Row]
    title_rows: int = 0  # above the headings

    def place(self, line: int) -> str:
        return f"{self.title}, row {line}" if self.title else f"Line {line}"


def read_file(data: bytes, name: str) -> list[Sheet]:
    if len(data) > MAX_UPLOAD_BYTES:
        raise BadInput(f"{name} is over {MAX_UPLOAD_BYTES >> 20} MB. Keep only the columns with names.")
    for start, kind in OTHER_FORMATS.items():
        if data.startswith(start):
            raise BadInput(f"{name} is {kind}. Save the list as XLSX or CSV, or paste the names.")
    if not data.startswith(b"PK\x03\x04"):
        return read_text(decode_text(data, name), name)
    sheets = [_sheet(title, rows) for title, rows in workbook_sheets(data, name).items()]
    return _checked(sheets, name)


def read_text(text: str, name: str) -> list[Sheet]:
    if looks_like_json(text) or text.lstrip().startswith("<") or text.count("\x00") > len(text) / 10:
        raise BadInput(f"{name} is not a table or a list of names. Save it as XLSX or CSV.")
    if text.startswith(FENCE):
        text = "\n" + text.partition("\n")[2]
    separator, header_fit = _separator(text[:SAMPLE_CHARS], name)
    if header_fit < 2 and _separator(_WIDE_GAP.sub("\t", text[:SAMPLE_CHARS]), name) == ("\t", 2):
        text, separator = _WIDE_GAP.sub("\t", text), "\t"  # columns lined up with spaces
    sheet = _sheet("", separated_rows(text, name, separator, padded=True))
    for line, cells in sheet.rows:
        if sheet.headings and any(cells[len(sheet.headings) :]):
            raise BadInput(
                f"{name}, line {line} has {len(cells)} cells under {len(sheet.headings)} headings. "
                f"Put quotation marks round any cell with {separator!r} in it."
            )
    return _checked([_unfolded(sheet)], name)


def _separator(text: str, name: str) -> tuple[str, int]:
    """The one under which the headings make most sense, or else the one that most lines have."""
    samples = {
        separator: [
            cells for _, cells in _top(separated_rows(text, name, separator, padded=True, strict=False))
        ]
        for separator in SEPARATORS
    }
    fits = {key: max(map(_rank, rows), default=(0, 0)) for key, rows in samples.items()}
    best = max(fits, key=fits.__getitem__)
    if fits[best][0]:
        return best, fits[best][0]
    lines = [cells[0] for cells in samples[NO_SEPARATOR]]
    for separator in "\t;|,":
        is_last_first = separator == "," and all(line.count(",") == line.count(", ") < 2 for line in lines)
        if not is_last_first and sum(len(cells) > 1 for cells in samples[separator]) > len(lines) / 2:
            return separator, 0
    return NO_SEPARATOR, 0


def _rank(cells: list[str]) -> tuple[int, int]:
    return fit(cells), len(cells)


def _top(rows: Iterable[Row]) -> list[Row]:
    return list(islice(_filled(rows), HEADER_SEARCH_ROWS))


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    for line, cells in rows:
        if any(map(str.isalnum, "".join(cells))):
            yield line, [_tidy(cell) if cell else "" for cell in cells[:MAX_COLUMNS]]


def _tidy(cell: str) -> str:
    cell = _COLOUR_CODE.sub("", cell.strip()[:MAX_CELL_CHARS])
    cell = one_line(unicodedata.normalize("NFC", cell).translate(_INVISIBLE))
    return quoted[1] if (quoted := _KEPT_AS_TEXT.fullmatch(cell)) else cell


def _sheet(title: str, rows: Iterable[Row]) -> Sheet:
    filled = list(islice(_filled(rows), MAX_ROSTER_ROWS + HEADER_SEARCH_ROWS + 1))
    start, headings = max(filled[:HEADER_SEARCH_ROWS], key=lambda row: _rank(row[1]), default=(0, []))
    above = [cells for line, cells in filled if line < start]
    like_names = sum(all(cells) and not _NOT_IN_NAMES.search("".join(cells)) for cells in above)
    if not fit(headings) or (fit(headings) == 1 and like_names > MOST_PLAIN_TITLES):
        return Sheet(title, [], filled)
    # Lists that were joined end to end repeat their headings.
    return Sheet(
        title, headings, [row for row in filled if row[0] > start and row[1] != headings], len(above)
    )


def _unfolded(sheet: Sheet) -> Sheet:
    """Whole names side by side on one line are a list too."""
    if sheet.headings or len(sheet.rows) != 1 or not all(" " in cell for cell in sheet.rows[0][1]):
        return sheet
    line, cells = sheet.rows[0]
    return Sheet("", [], [(line, [cell]) for cell in cells]) if len(cells) > 2 else sheet


def _checked(sheets: list[Sheet], name: str) -> list[Sheet]:
    sheets = [sheet for sheet in sheets if sheet.rows]
    if not sheets:
        raise BadInput(f"{name} has no names in it.")
    if sum(len(sheet.rows) for sheet in sheets) > MAX_ROSTER_ROWS:
        raise BadInput(f"{name} has over {MAX_ROSTER_ROWS:,} rows, which is the limit. Split it up.")
    return sheets
