"""A workbook's visible sheets, through Calamine. Only the capped process may call this.

Calamine lays a sheet out as a full rectangle, and ends its process if that does not fit in memory.
"""

import io
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from typing import Any

from documents.errors import BadInput
from documents.limits import MAX_SHEET_COLUMNS, MAX_SHEET_ROWS, MAX_SHEETS
from documents.problems import Cause, Unreadable
from documents.sparse_sheets import is_listing, listed_rows, with_listings

Row = tuple[int, list[str]]  # the line or row number, and the cells


def visible_sheets(data: bytes, name: str) -> dict[str, list[Row]]:
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(with_listings(data)))
        titles = [
            about.name
            for about in workbook.sheets_metadata
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet
        ]
        if len(titles) > MAX_SHEETS:
            raise BadInput(f"{name} has over {MAX_SHEETS} sheets. Copy those you need to a new workbook.")
        return {title: _filled(_rows(workbook.get_sheet_by_name(title))) for title in titles}
    except PasswordError as error:
        raise BadInput(f"{name} is locked with a password. Save a copy without it.") from error
    except (BadInput, MemoryError):
        raise
    except BaseException as error:  # a panic in Calamine is no Exception
        if any(sign in str(error) for sign in ("Cell limit", "MemoryError", "PyObject pointer is null")):
            raise Unreadable(name, Cause.TOO_MANY_CELLS) from error
        raise damaged_workbook(name) from error


def damaged_workbook(name: str) -> BadInput:
    return BadInput(f"{name} is damaged, or is not a workbook. Save it as XLSX or CSV.")


def _rows(sheet: Any) -> Iterator[tuple[int, list[object]]]:
    top, left = sheet.start or (0, 0)
    rows = sheet.to_python()
    if rows and is_listing(rows[0]):
        return listed_rows(rows)
    return ((number, [""] * left + values) for number, values in enumerate(rows, start=top + 1))


def _filled(rows: Iterable[tuple[int, list[object]]]) -> list[Row]:
    """All as wide as the widest, counting only the columns that are read."""
    filled, width = [], 0
    for number, values in rows:
        cells = [_cell_text(value) for value in values[:MAX_SHEET_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells and number <= MAX_SHEET_ROWS:
            filled.append((number, cells))
            width = max(width, len(cells))
    for _, cells in filled:
        cells += [""] * (width - len(cells))
    return filled


def _cell_text(value: object) -> str:
    match value:
        case str():
            return value
        case bool():
            return str(value).upper()
        case float() if value.is_integer():
            return str(int(value))
        case datetime() if value.time() == time():
            return value.date().isoformat()
    return str(value)
