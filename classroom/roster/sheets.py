"""A roster's bytes as rows of tidy cells, under their headings if they have any."""

from classroom.roster.headings import fit
from classroom.roster.questions import Interview
from documents import MAX_UPLOAD_BYTES, BadInput, ListReader, Sheet, guessed_encoding, is_text, readings

MAX_ROSTER_ROWS = 5_000


def read_file(data: bytes, name: str, encoding: str = "") -> list[Sheet]:
    if len(data) > MAX_UPLOAD_BYTES:
        raise BadInput(f"{name} is over {MAX_UPLOAD_BYTES >> 20} MB. Keep only the columns with names.")
    return _checked(ListReader(name, fit, MAX_ROSTER_ROWS).read(data, encoding), name)


def ask_encoding(data: bytes, interview: Interview) -> str:
    """Empty, and nothing is asked, unless the file is text and not Unicode."""
    if len(data) > MAX_UPLOAD_BYTES or not is_text(data) or not (guess := guessed_encoding(data)):
        return ""
    choices = readings(data, guess)
    text = "This file does not say how its accents are stored, so they were guessed."
    return interview.ask("encoding", text, choices, next(iter(choices)), is_doubtful=False)


def read_text(text: str, name: str) -> list[Sheet]:
    return _checked([ListReader(name, fit, MAX_ROSTER_ROWS).read_text(text)], name)


def _checked(sheets: list[Sheet], name: str) -> list[Sheet]:
    sheets = [sheet for sheet in sheets if sheet.rows]
    if not sheets:
        raise BadInput(f"{name} has no names in it.")
    if sum(len(sheet.rows) for sheet in sheets) > MAX_ROSTER_ROWS:
        raise BadInput(f"{name} has over {MAX_ROSTER_ROWS:,} rows, which is the limit. Split it up.")
    return sheets
