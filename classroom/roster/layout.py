"""Which rows and columns of a roster hold the names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from classroom.roster.headings import bare, role_of, roles_in
from classroom.roster.questions import Interview
from classroom.roster.sheets import Sheet
from scoring import BadInput

ALL, NONE = "all", "none"
_NO_NAME = re.compile(r"[\d@]|^\W*$|^[MFXmfx]$")

_ADULT = re.compile(
    r"(?i)\b(?:teach|instruct|guardian|parent|relative|admin|aide|proctor|staff|faculty|observer|designer|"
    r"assistant|principal|counsel|manager|contact|carer|tutor|owner|ta\b|lehr|enseignant|prof|docent)"
)


@dataclass(frozen=True)
class Entry:
    """One row's name, as it was written."""

    key: str
    place: str
    first: str
    last: str | None  # None if `first` is the whole name
    is_reversed: bool  # the heading says that the last name comes first
    group: str
    preferred: tuple[str, str] = ("", "")  # first and last name, where the list has them


def entries_in(sheets: Sequence[Sheet], interview: Interview) -> list[Entry]:
    headed = [sheet for sheet in sheets if sheet.headings] or sheets
    for sheet in sheets:
        if sheet not in headed:
            interview.notes.append(f"The sheet “{sheet.title}” is left out: no heading in it is for names.")
        elif sheet.title_rows:
            interview.notes.append(f"Rows above the headings are left out ({sheet.title_rows} in all).")
    entries = [
        entry
        for number, sheet in enumerate(headed)
        for entry in _entries(sheet, number, interview, is_alone=len(headed) == 1)
    ]
    groups = {entry.group: entry.group for entry in entries if entry.group}
    if len(groups) < 2:
        return entries
    group = interview.ask("group", "The list has several classes. Which do you want?", groups | {ALL: "All"})
    return [entry for entry in entries if group in ("", ALL, entry.group)]


def _cell(cells: Sequence[str], place: int) -> str:
    return cells[place] if place < len(cells) else ""


def _entries(sheet: Sheet, number: int, interview: Interview, *, is_alone: bool) -> list[Entry]:
    roles, skipped = roles_in(sheet.headings), 0
    rows = [row for row in sheet.rows if not _is_adult(sheet, row, roles, interview)]
    if not rows:
        return []
    width = max(len(cells) for _, cells in rows)
    columns = {place: [_cell(cells, place) for _, cells in rows] for place in range(width)}
    columns = {place: values for place, values in columns.items() if any(values)}
    if not any(any(map(str.isalnum, value)) for values in columns.values() for value in values):
        raise BadInput(f"{sheet.place(rows[0][0])}: the name is too far to the right. Move it to the start.")
    first, last, is_doubtful = _likeliest_columns(roles, columns)
    if len(columns) > 1 and (is_alone or is_doubtful):
        first, last = _ask_columns(sheet, columns, first, last, interview, is_doubtful=is_doubtful)
        if not sheet.headings:
            text = f"Is the first row, “{' '.join(rows[0][1])[:60].strip()}”, a pupil?"
            choices = {"pupil": "Yes", "headings": "No, it has the headings"}
            if interview.ask("first_row", text, choices, "pupil", is_doubtful=is_doubtful) == "headings":
                skipped = 1
    role = role_of(_cell(sheet.headings, first))
    surnames = [last, *roles.get("second_last", ())] if last is not None else []
    only_first = "" if role == "first" else None
    return [
        Entry(
            key=f"{number}-{index}",
            place=sheet.place(line),
            first=_cell(cells, first),
            last=" ".join(_cell(cells, one) for one in surnames).strip() if surnames else only_first,
            is_reversed=role == "whole_reversed",
            group=_cell(cells, roles["class"][0]) if "class" in roles else "" if is_alone else sheet.title,
            preferred=(_under("preferred", roles, cells), _under("preferred_last", roles, cells)),
        )
        for index, (line, cells) in enumerate(rows)
        if index >= skipped
    ]


def _under(role: str, roles: dict[str, list[int]], cells: Sequence[str]) -> str:
    return _cell(cells, roles[role][0]) if role in roles else ""


def _is_adult(
    sheet: Sheet, row: tuple[int, list[str]], roles: dict[str, list[int]], interview: Interview
) -> bool:
    """A school's export of its users has teachers and guardians among the pupils."""
    line, cells = row
    for role in (_cell(cells, place) for place in roles.get("role", ())):
        if _ADULT.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", role)):
            interview.notes.append(f"{sheet.place(line)} is left out: its role is “{role[:30]}”.")
            return True
    return False


def _likeliest_columns(
    roles: dict[str, list[int]], columns: dict[int, list[str]]
) -> tuple[int, int | None, bool]:
    """The columns of first (or whole) names and of last names, and whether there is doubt."""
    texts = [place for place, values in columns.items() if _look_like_names(values)]

    def headed(*wanted: str) -> list[int]:
        """Of those with the best heading, the ones that differ."""
        found = ([place for place in roles.get(role, ()) if place in columns] for role in wanted)
        return list({tuple(columns[place]): place for place in next(filter(None, found), [])}.values())

    firsts, lasts, names = headed("first"), headed("last"), headed("name")
    wholes = headed("whole", "whole_reversed", "name") or [one for one in headed("pupil") if one in texts]
    half = firsts or lasts
    if half and names and not (firsts and lasts) and not _repeats(columns[names[0]], columns[half[0]]):
        firsts, lasts = firsts or names, lasts or names  # Vorname and Name; Name and Surname
    if firsts and lasts:
        return firsts[0], lasts[0], len(firsts) > 1 or len(lasts) > 1
    if wholes:
        return wholes[0], None, len(wholes) > 1
    others = [
        place for place in texts if place not in (*half, *roles.get("class", ()), *roles.get("role", ()))
    ]
    if firsts:
        return firsts[0], next(iter(others), None), bool(others)
    if lasts:
        if not others:
            raise BadInput("The list has last names only. Add a column of first names.")
        return others[0], lasts[0], True
    if not others and len(columns) > 1:
        return next(iter(columns)), None, True
    first, *rest = others or columns
    return first, next(iter(rest), None), bool(rest)


def _look_like_names(values: list[str]) -> bool:
    return sum(not _NO_NAME.search(value) for value in values) >= len(values) / 2


def _repeats(wholes: list[str], halves: list[str]) -> bool:
    return all(bare(half) in bare(whole) for whole, half in zip(wholes, halves, strict=True))


def _ask_columns(
    sheet: Sheet,
    columns: dict[int, list[str]],
    first: int,
    last: int | None,
    interview: Interview,
    *,
    is_doubtful: bool,
) -> tuple[int, int | None]:
    choices = {
        str(place + 1): f"{_cell(sheet.headings, place) or f'Column {place + 1}'}: "
        + ", ".join(value[:20] for value in values[:3] if value)
        for place, values in columns.items()
    }
    first_column = interview.ask(
        "first_column",
        "Which column has the first names, or the whole names?",
        choices,
        str(first + 1),
        is_doubtful=is_doubtful,
    )
    last_column = interview.ask(
        "last_column",
        "Which column has the last names?",
        choices | {NONE: "None of them"},
        NONE if last is None else str(last + 1),
        is_doubtful=is_doubtful,
    )
    return int(first_column) - 1, None if last_column in (NONE, first_column) else int(last_column) - 1
