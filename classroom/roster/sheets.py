"""A roster's bytes as rows of tidy cells, under their headings if they have any."""

from typing import Any

from classroom.roster.headings import fit
from classroom.roster.questions import Interview
from documents import (
    MAX_UPLOAD_BYTES,
    BadInput,
    Cause,
    ListReader,
    Sheet,
    guessed_encoding,
    is_text,
    read_capped,
    readings,
)

MAX_ROSTER_ROWS = 5_000
MAX_ROSTER_CHARS = 10_000_000  # 2,000 a pupil; the list travels in the preview page


def read_file(data: bytes, name: str, encoding: str = "") -> list[Sheet]:
    if len(data) > MAX_UPLOAD_BYTES:
        raise BadInput(f"{name} is over {MAX_UPLOAD_BYTES >> 20} MB. Keep only the columns with names.")
    return _read(data, name, encoding)


def ask_encoding(data: bytes, interview: Interview) -> str:
    """Empty, and nothing is asked, unless the file is text and not Unicode."""
    if len(data) > MAX_UPLOAD_BYTES or not is_text(data):
        return ""
    if not (choices := read_capped(_readings, data, name="The list", cause=Cause.TOO_MANY_CELLS)):
        return ""
    text = "This file does not say how its accents are stored, so they were guessed."
    return interview.ask("encoding", text, choices, next(iter(choices)), is_doubtful=False)


def read_text(text: str, name: str) -> list[Sheet]:
    return _read(text, name)


def _readings(data: bytes) -> dict[str, str]:
    return readings(data, guess) if (guess := guessed_encoding(data)) else {}


def _read(content: bytes | str, name: str, encoding: str = "") -> list[Sheet]:
    found = read_capped(_sheets, content, name, encoding, name=name, cause=Cause.TOO_MANY_CELLS)
    return [Sheet(**fields) for fields in found]


def _sheets(content: bytes | str, name: str, encoding: str) -> list[dict[str, Any]]:
    reader = ListReader(name, fit, MAX_ROSTER_ROWS)
    sheets = [reader.read_text(content)] if isinstance(content, str) else reader.read(content, encoding)
    return [vars(sheet) for sheet in _checked(sheets, name)]


def _checked(sheets: list[Sheet], name: str) -> list[Sheet]:
    sheets = [sheet for sheet in sheets if sheet.rows]
    if not sheets:
        raise BadInput(f"{name} has no names in it.")
    if sum(len(sheet.rows) for sheet in sheets) > MAX_ROSTER_ROWS:
        raise BadInput(f"{name} has over {MAX_ROSTER_ROWS:,} rows, which is the limit. Split it up.")
    if sum(len("".join(cells)) for sheet in sheets for _, cells in sheet.rows) > MAX_ROSTER_CHARS:
        raise BadInput(f"{name} has a great deal besides names. Keep only the columns with names.")
    return sheets
