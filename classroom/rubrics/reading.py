"""A rubric from a spreadsheet: criteria down the side, levels along the top."""

import re
from pathlib import PurePath

from accounts.fields import one_line
from classroom.errors import Refused
from classroom.models import MAX_TITLE_CHARS
from classroom.rubrics.grid import Criterion, Grid, Level
from classroom.rubrics.sheets import rubric_sheet
from classroom.scales import as_number
from documents import MAX_UPLOAD_BYTES, BadInput, fold, normalised

_TOTALS = ("total", "totals")
_WEIGHTS = ("weight", "weighting")
_POINTS = re.compile(
    r"[(\[]?\b([0-9]{1,4}(?:[.,][0-9]{1,2})?) ?(?:points?|pts?|marks?)\b[)\]]?|[(\[]([0-9][0-9.,]*)[)\]]",
    re.I,
)


def read_rubric(data: bytes, name: str) -> Grid:
    if len(data) > MAX_UPLOAD_BYTES:
        raise Refused(f"{name} is over {MAX_UPLOAD_BYTES // 2**20} MB, which no rubric needs.")
    try:
        sheet = rubric_sheet(data, name)
    except BadInput as error:
        raise Refused(str(error)) from error
    if sheet is None:
        raise Refused(f"{name} has no rubric. Head its first column Criterion, and each other with a level.")
    headings = {
        at: one_line(normalised("NFKC", cell))
        for at, cell in enumerate(sheet.headings)
        if at and cell.strip()
    }
    weight_at = next((at for at, heading in headings.items() if fold(heading) in _WEIGHTS), None)
    levels = {at: _level(heading) for at, heading in headings.items() if at != weight_at}
    columns = sorted(levels, key=lambda at: levels[at].points or 0)
    criteria = []
    for line, cells in sheet.rows:
        row = dict(enumerate(map(one_line, cells)))
        if fold(row[0]).rstrip(":") in _TOTALS:
            continue
        weight = as_number(row.get(weight_at or -1, "").strip("x×% ") or "1")
        if weight is None:
            raise Refused(f"{sheet.place(line)}: the weight must be a number, such as 2.")
        criteria.append(Criterion(row[0], tuple(row.get(at, "") for at in columns), float(weight)))
    title = one_line(PurePath(name).stem)[:MAX_TITLE_CHARS]
    return Grid(title, tuple(levels[at] for at in columns), tuple(criteria)).checked()


def _level(heading: str) -> Level:
    """Such as "Secure (3)", "3 points", or only "3"."""
    found = _POINTS.search(heading)
    points = as_number(found[1] or found[2] if found else heading)
    name = one_line(_POINTS.sub("", heading)).strip(" -–:") or heading
    return Level(name, None if points is None else float(points))
