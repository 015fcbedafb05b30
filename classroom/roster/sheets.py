"""A roster's bytes as rows of tidy cells, under their headings if they have any."""

from classroom.roster.headings import fit
from documents import MAX_UPLOAD_BYTES, BadInput, ListReader, Sheet

MAX_ROSTER_ROWS = 5_000


def read_file(data: bytes, name: str) -> list[Sheet]:
    if len(data) > MAX_UPLOAD_BYTES:
        raise BadInput(f"{name} is over {MAX_UPLOAD_BYTES >> 20} MB. Keep only the columns with names.")
    return _checked(ListReader(name, fit, MAX_ROSTER_ROWS).read(data), name)


def read_text(text: str, name: str) -> list[Sheet]:
    return _checked([ListReader(name, fit, MAX_ROSTER_ROWS).read_text(text)], name)


def _checked(sheets: list[Sheet], name: str) -> list[Sheet]:
    sheets = [sheet for sheet in sheets if sheet.rows]
    if not sheets:
        raise BadInput(f"{name} has no names in it.")
    if sum(len(sheet.rows) for sheet in sheets) > MAX_ROSTER_ROWS:
        raise BadInput(f"{name} has over {MAX_ROSTER_ROWS:,} rows, which is the limit. Split it up.")
    return sheets
