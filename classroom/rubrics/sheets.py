"""The table in a rubric's file. It needs no Django, so that the capped process can read it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from documents import Cause, Sheet, SheetReader, fold, read_capped

MOST_ROWS = 100  # read; far more than a rubric may have
MOST_CELL_CHARS = 2_000  # the same, so a cut cell is still seen to be too long
MOST_COLUMNS = 100
_CORNERS = ("", "criterion", "criteria", "success criteria", "category", "skill", "strand")


class _Reader(SheetReader):
    advice = "Save the rubric as XLSX or CSV."

    def rank(self, cells: Sequence[str]) -> tuple[int, ...]:
        filled = [cell for cell in cells if cell.strip()]
        return int(bool(filled) and fold(cells[0].strip()) in _CORNERS), len(filled)

    def kept(self, rows: Iterable[tuple[int, list[str]]]) -> Iterator[tuple[int, list[str]]]:
        for line, cells in islice(super().kept(rows), MOST_ROWS):
            yield line, [cell.strip()[:MOST_CELL_CHARS] for cell in cells[:MOST_COLUMNS]]


def rubric_sheet(data: bytes, name: str) -> Sheet | None:
    """The first with headings, and rows under them."""
    found = read_capped(_first_table, data, name, name=name, cause=Cause.TOO_MANY_CELLS)
    return Sheet(**found) if found else None


def _first_table(data: bytes, name: str) -> dict[str, Any] | None:
    return next((vars(one) for one in _Reader(name).read(data) if one.headings and one.rows), None)
