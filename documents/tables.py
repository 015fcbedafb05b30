"""Named columns from JSON Lines, CSV and XLSX files, as people really save them.

Cell text is never trimmed or otherwise altered, since sentence offsets count into it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from documents.capped import read_capped
from documents.columns import Columns
from documents.errors import BadInput
from documents.grids import Row, require_within_unpacked_limit
from documents.json_rows import json_rows, looks_like_json
from documents.limits import MAX_UPLOAD_BYTES
from documents.problems import Cause
from documents.sheets import HEADER_SEARCH_ROWS, Sheet, SheetReader

Aliases = Mapping[str, Sequence[str]]

COUNTED_ROWS = 50_000  # past a lower limit, so that the refusal can say how many rows there are
ORDINARY_FILE_BYTES = 2 * 1024**2  # a larger file on disk gets more memory and time, in step with its size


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
    scale = max(len(data) / ORDINARY_FILE_BYTES, 1)
    return _read(data, Path(path).name, Columns(required, optional, aliases or {}), None, scale)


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
    rows = _read(data, filename, Columns(required, optional, aliases or {}), most_rows)
    if most_rows is not None and len(rows) > most_rows:
        raise BadInput(f"{filename} has {len(rows):,} rows, and the limit is {most_rows:,}. Split it up.")
    return rows


def _read(
    data: bytes, name: str, columns: Columns, most_rows: int | None, scale: float = 1
) -> list[dict[str, str]]:
    require_within_unpacked_limit(data, name)
    aliases = {column: list(names) for column, names in columns.aliases.items()}
    arguments = data, name, list(columns.required), list(columns.optional), aliases, most_rows
    return list(read_capped(_named_rows, *arguments, name=name, cause=Cause.TOO_MANY_CELLS, scale=scale))


def _named_rows(
    data: bytes, name: str, required: list[str], optional: list[str], aliases: Aliases, most_rows: int | None
) -> list[dict[str, str]]:
    """From every sheet that has the columns, in order: teachers keep a sheet for each class."""
    columns = Columns(required, optional, aliases)
    reader = _ColumnReader(name, columns, most_rows)
    text = reader.text_of(data)
    if text and looks_like_json(text):
        return json_rows(text, name, columns)
    sheets = reader.read_workbook(data) if text is None else [reader.read_text(text)]
    if not any(sheet.headings for sheet in sheets):
        likeliest = reader.heading_row([reader.heading_row(sheet.rows) for sheet in sheets])
        raise columns.missing_error(name, likeliest[1])
    return [row for sheet in sheets if sheet.headings for row in reader.named_rows(sheet)]


class _ColumnReader(SheetReader):
    advice = "Save the table as XLSX, CSV or JSON Lines."
    most_lines = None  # a corpus may have any number; the capped process ends a file of empty ones

    def __init__(self, name: str, columns: Columns, most_rows: int | None) -> None:
        super().__init__(name)
        self.columns, self.most_rows = columns, most_rows

    def kept(self, rows: Iterable[Row]) -> Iterator[Row]:
        for count, row in enumerate(super().kept(rows)):
            if self.most_rows is not None and count > self.most_rows + COUNTED_ROWS:
                raise BadInput(
                    f"{self.name} has over {self.most_rows:,} rows, which is the limit. Split it up."
                )
            yield row

    def rank(self, cells: Sequence[str]) -> tuple[int, ...]:
        found = self.columns.find(cells)
        return self.columns.complete(found), len(found), len(cells)

    def heading_row(self, rows: Sequence[Row]) -> Row:
        """The first that will do: a wider one below it may head a second table, or be an essay."""
        top = rows[:HEADER_SEARCH_ROWS]
        first = next((row for row in top if self.rank(row[1])[0]), None)
        return first or max(top, key=lambda row: len(self.columns.find(row[1])), default=(0, []))

    def read_text(self, text: str) -> Sheet:
        if not text.strip():
            raise BadInput(f"{self.name} is empty. It needs the columns {', '.join(self.columns.required)}.")
        dialect = self.dialect(text)
        if not self.rank(dialect.headings)[0]:
            raise self.columns.missing_error(self.name, dialect.headings)
        return self.split(text, dialect)

    def named_rows(self, sheet: Sheet) -> list[dict[str, str]]:
        found = self.columns.find(sheet.headings)
        where = f"{self.name}, sheet {sheet.title}, row" if sheet.title else f"{self.name}, line"
        picked = (self.columns.pick(found, cells, f"{where} {number}") for number, cells in sheet.rows)
        return [row for row in picked if "".join(row.values()).strip()]
