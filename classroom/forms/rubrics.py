"""The table in which a teacher writes a rubric."""

from django.http import QueryDict

from accounts.fields import one_line
from classroom.errors import Refused
from classroom.models import MAX_TITLE_CHARS
from classroom.rubrics.grid import MAX_CRITERIA, MAX_LEVELS, Criterion, Grid, Level
from classroom.scales import as_number

BLANK = Grid("", tuple(Level("", points) for points in (1, 2, 3, 4)), (Criterion(""),) * 3)
BLANK_LIST = Grid("", (), (Criterion(""),) * 5)


def _shown(number: float | None) -> str:
    return "" if number is None else f"{number:g}"


class RubricTable:
    """Holds texts as they were typed, so that a refusal loses none. Empty rows and columns are dropped."""

    def __init__(self, title: str, levels: list[list[str]], criteria: list[list[str]]) -> None:
        self.title = title
        self.levels = levels  # name and points
        self.criteria = [
            (row + [""] * MAX_LEVELS)[: 2 + len(levels)] for row in criteria
        ]  # name, weight, descriptors

    @classmethod
    def of(cls, grid: Grid) -> "RubricTable":
        levels = [[level.name, _shown(level.points)] for level in grid.levels]
        return cls(
            grid.title, levels, [[one.name, _shown(one.weight), *one.descriptors] for one in grid.criteria]
        )

    @classmethod
    def sent(cls, data: QueryDict) -> "RubricTable":
        def texts(name: str, most: int) -> list[str]:
            return list(map(one_line, data.getlist(name)[:most]))

        levels = [texts(f"level-{at}", 2) for at in range(MAX_LEVELS) if f"level-{at}" in data]
        rows = [
            texts(f"criterion-{at}", 2 + MAX_LEVELS)
            for at in range(MAX_CRITERIA)
            if f"criterion-{at}" in data
        ]
        return cls(one_line(str(data.get("title", ""))), [[*level, ""][:2] for level in levels], rows)

    def reshaped(self, how: str) -> "RubricTable":
        levels, rows = self.levels, self.criteria
        if how == "criterion":
            rows = [*rows, ["", "1"]][:MAX_CRITERIA]
        elif how == "level":
            levels = [*levels, ["", ""]][:MAX_LEVELS]
        elif how == "reverse":
            levels, rows = levels[::-1], [row[:2] + row[:1:-1] for row in rows]
        return RubricTable(self.title, levels, rows)

    def grid(self) -> Grid:
        if not 0 < len(self.title) <= MAX_TITLE_CHARS:
            raise Refused(f"Give the rubric a title of up to {MAX_TITLE_CHARS} characters.")
        rows = [row for row in self.criteria if row[0] or any(row[2:])]
        used = [at for at, (name, _) in enumerate(self.levels) if name or any(row[2 + at] for row in rows)]
        levels = (Level(self.levels[at][0], _number(self.levels[at][1])) for at in used)
        criteria = (
            Criterion(row[0], tuple(row[2 + at] for at in used), _number(row[1] or "1") or 0) for row in rows
        )
        return Grid(self.title, tuple(levels), tuple(criteria)).checked()


def _number(typed: str) -> float | None:
    if not typed:
        return None
    number = as_number(typed)
    if number is None:
        raise Refused(f"“{typed[:20]}” is not a number. Points and weights are numbers, such as 2 or 1.5.")
    return float(number)
