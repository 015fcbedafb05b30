"""The table reader: from a workbook or separated text to rows under their headings.

The content decides the format, not the file's name. A subclass says which headings it is looking for.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from documents.encodings import decode_text
from documents.errors import BadInput
from documents.formats import is_old_workbook
from documents.grids import Row, separated_rows, workbook_sheets
from documents.limits import MAX_SHEET_COLUMNS, MAX_SHEET_ROWS
from documents.problems import Cause, Unreadable

HEADER_SEARCH_ROWS = 50  # titles and notes above the headings
HEADER_SEARCH_CHARS = 200_000
NO_SEPARATOR = "\x1f"  # first, so that a single column is never cut at its commas
SEPARATORS = (NO_SEPARATOR, ",", ";", "\t", "|")
FENCE = "```"
_LINE_END = re.compile(r"[\r\n]")
OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text document",
    b"\x1f\x8b": "compressed",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


@dataclass(frozen=True)
class Sheet:
    title: str  # empty for a text file
    headings: list[str]  # empty if none were recognised
    rows: list[Row]
    title_rows: int = 0  # above the headings

    def place(self, line: int) -> str:
        return f"{self.title}, row {line}" if self.title else f"Line {line}"


@dataclass(frozen=True)
class Dialect:
    separator: str
    padded: bool  # spaces after the separator belong to it
    headings: Sequence[str] = ()  # the likeliest row


class SheetReader(ABC):
    advice: str  # for a file that is no table
    paddings: Sequence[bool] = (False, True)
    has_prose = True  # whose quotation marks may be the writer's own
    most_lines: int | None = MAX_SHEET_ROWS  # of a text file, with the empty ones

    def __init__(self, name: str) -> None:
        self.name = name

    @abstractmethod
    def rank(self, cells: Sequence[str]) -> tuple[int, ...]:
        """How well a row does as headings. It starts with 0 if the row will not do."""

    def kept(self, rows: Iterable[Row]) -> Iterator[Row]:
        return (row for row in rows if "".join(row[1]).strip())

    def read(self, data: bytes, encoding: str = "") -> list[Sheet]:
        text = self.text_of(data, encoding)
        return self.read_workbook(data) if text is None else [self.read_text(text)]

    def text_of(self, data: bytes, encoding: str = "") -> str | None:
        """None for a workbook."""
        if data.startswith(b"PK\x03\x04") or is_old_workbook(data):
            return None
        for start, kind in OTHER_FORMATS.items():
            if data.startswith(start):
                raise BadInput(f"{self.name} is {kind}. {self.advice}")
        return unwrapped(decode_text(data, self.name, encoding))

    def read_workbook(self, data: bytes) -> list[Sheet]:
        return [self.sheet(title, rows) for title, rows in workbook_sheets(data, self.name).items()]

    def read_text(self, text: str) -> Sheet:
        return self.split(text, self.dialect(text))

    def sample(self, text: str, separator: str, *, padded: bool) -> list[Row]:
        rows = self._rows(text[:HEADER_SEARCH_CHARS], separator, padded=padded, strict=False)
        return list(islice(self.kept(rows), HEADER_SEARCH_ROWS))

    def dialect(self, text: str) -> Dialect:
        """The one under which the headings make most sense."""
        dialects = [
            Dialect(separator, padded, self.heading_row(self.sample(text, separator, padded=padded))[1])
            for separator in SEPARATORS
            for padded in self.paddings
        ]
        best = max(dialects, key=lambda dialect: self.rank(dialect.headings))
        if len(best.headings) > 1 and all(cell.startswith(" ") for cell in best.headings[1:]):
            return Dialect(best.separator, True, best.headings)  # `id, prompt, text`
        return best

    def heading_row(self, rows: Sequence[Row]) -> Row:
        return max(rows[:HEADER_SEARCH_ROWS], key=lambda row: self.rank(row[1]), default=(0, []))

    def sheet(self, title: str, rows: Iterable[Row]) -> Sheet:
        kept = list(self.kept(rows))
        start, headings = self.heading_row(kept)
        if not self.rank(headings)[0]:
            return Sheet(title, [], kept)
        below = [row for row in kept if row[0] > start]
        # Files that were joined end to end repeat their headings.
        body = [row for row in below if [cell.lstrip("\ufeff") for cell in row[1]] != headings]
        return Sheet(title, headings, body, len(kept) - len(below) - 1)

    def split(self, text: str, dialect: Dialect) -> Sheet:
        separator, padded = dialect.separator, dialect.padded
        try:
            sheet = self.sheet("", self._rows(text, separator, padded=padded))
        except BadInput as error:
            if not self.has_prose or separator == "," or isinstance(error, Unreadable):
                raise
            # Typed or pasted without any quoting: fine, if that reading gives a regular table.
            sheet = self.sheet("", self._rows(text, separator, padded=padded, quoted=False))
            if any(len(cells) != len(sheet.headings) for _, cells in sheet.rows):
                raise
        for line, cells in sheet.rows:
            if sheet.headings and "".join(cells[len(sheet.headings) :]).strip():
                raise BadInput(
                    f"{self.name}, line {line} has {len(cells)} cells under {len(sheet.headings)} headings. "
                    f"Put quotation marks round any cell with {separator!r} in it."
                )
        return sheet

    def _rows(self, text: str, separator: str, **options: bool) -> Iterator[Row]:
        if blank_end := _LINE_END.search(text, len(text.rstrip(f"{separator}\r\n"))):
            text = text[: blank_end.end()]  # Excel writes a line for each row that was only formatted
        for count, (line, cells) in enumerate(separated_rows(text, self.name, separator, **options)):
            if count == self.most_lines:
                raise Unreadable(self.name, Cause.TOO_MANY_CELLS)
            if any(cells):
                yield line, cells[:MAX_SHEET_COLUMNS]


def is_text(data: bytes) -> bool:
    return not data.startswith((b"PK\x03\x04", *OTHER_FORMATS))


def unwrapped(text: str) -> str:
    """Without DOS's end-of-file mark, or the fence of a chat or a wiki. Lines keep their numbers."""
    text = text.removesuffix("\x1a")
    if not text.startswith(FENCE):
        return text
    inside = text.rstrip().removesuffix(FENCE) if text.rstrip().endswith(FENCE) else text
    return "\n" + inside.partition("\n")[2]
