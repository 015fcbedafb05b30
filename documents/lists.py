"""Lists of short entries, such as names: typed, pasted or exported, with headings or without."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from documents.errors import BadInput
from documents.grids import Row
from documents.json_rows import looks_like_json
from documents.sheets import HEADER_SEARCH_ROWS, NO_SEPARATOR, Dialect, Sheet, SheetReader, unwrapped

MAX_COLUMNS = 100
MAX_CELL_CHARS = 200  # more than any name, so a cut cell is still seen to be too long
SAMPLE_CHARS = 100_000
MOST_PLAIN_TITLES = 3  # more rows like names above a lone heading, and it is a pupil's name itself
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad"))
_GAPS = re.compile(r"[\s\x00-\x1f\x7f]+")
_LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")
_KEPT_AS_TEXT = re.compile(r'="(.*)"')  # how some exports stop a spreadsheet from converting a cell
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_NOT_IN_NAMES = re.compile(r"[\d:]")
_WIDE_GAP = re.compile(r"(?<=\S) {2,}")


class ListReader(SheetReader):
    """Cells are tidied to one line. It stops a little past `most_rows`, so the caller can tell."""

    advice = "Save the list as XLSX or CSV, or paste the names."
    paddings = (True,)
    has_prose = False

    def __init__(self, name: str, fit: Callable[[Sequence[str]], int], most_rows: int) -> None:
        """`fit` gives a row 0 if it is no headings, 1 if it may be, and 2 if it surely is."""
        super().__init__(name)
        self._fit, self._most_rows = fit, most_rows

    def rank(self, cells: Sequence[str]) -> tuple[int, ...]:
        return self._fit(cells), len(cells)

    def kept(self, rows: Iterable[Row]) -> Iterator[Row]:
        filled = (row for row in rows if any(map(str.isalnum, "".join(row[1]))))
        for line, cells in islice(filled, self._most_rows + HEADER_SEARCH_ROWS + 1):
            yield line, [_tidy(cell) if cell else "" for cell in cells[:MAX_COLUMNS]]

    def heading_row(self, rows: Sequence[Row]) -> Row:
        start, headings = super().heading_row(rows)
        above = [cells for line, cells in rows[:HEADER_SEARCH_ROWS] if line < start]
        like_names = sum(all(cells) and not _NOT_IN_NAMES.search("".join(cells)) for cells in above)
        return (0, []) if self._fit(headings) == 1 and like_names > MOST_PLAIN_TITLES else (start, headings)

    def read_text(self, text: str) -> Sheet:
        if looks_like_json(text) or text.lstrip().startswith("<") or text.count("\x00") > len(text) / 10:
            raise BadInput(f"{self.name} is not a table or a list of names. Save it as XLSX or CSV.")
        text = unwrapped(text)
        dialect = self.dialect(text[:SAMPLE_CHARS])
        if self._fit(dialect.headings) < 2:
            lined_up = self.dialect(_WIDE_GAP.sub("\t", text[:SAMPLE_CHARS]))  # columns made with spaces
            if lined_up.separator == "\t" and self._fit(lined_up.headings) == 2:
                text, dialect = _WIDE_GAP.sub("\t", text), lined_up
        return _unfolded(self.split(text, dialect))

    def dialect(self, text: str) -> Dialect:
        """Without headings, the separator that most lines have."""
        if self._fit((headed := super().dialect(text)).headings):
            return headed
        lines = [cells[0] for _, cells in self.sample(text, NO_SEPARATOR, padded=True)]
        is_last_first = all(line.count(",") == line.count(", ") < 2 for line in lines)
        for separator in "\t;|" if is_last_first else "\t;|,":
            if sum(len(cells) > 1 for _, cells in self.sample(text, separator, padded=True)) > len(lines) / 2:
                return Dialect(separator, padded=True)
        return Dialect(NO_SEPARATOR, padded=True)


def _tidy(cell: str) -> str:
    cell = _COLOUR_CODE.sub("", cell.strip()[:MAX_CELL_CHARS])
    cell = unicodedata.normalize("NFC", cell).translate(_INVISIBLE)
    cell = _GAPS.sub(" ", _LONE_SURROGATE.sub("\ufffd", cell)).strip()
    return quoted[1] if (quoted := _KEPT_AS_TEXT.fullmatch(cell)) else cell


def _unfolded(sheet: Sheet) -> Sheet:
    """Whole names side by side on one line are a list too."""
    if sheet.headings or len(sheet.rows) != 1 or not all(" " in cell for cell in sheet.rows[0][1]):
        return sheet
    line, cells = sheet.rows[0]
    return Sheet("", [], [(line, [cell]) for cell in cells]) if len(cells) > 2 else sheet
