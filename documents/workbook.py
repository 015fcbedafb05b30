"""A program that reads a workbook from standard input, and prints its visible sheets as JSON.

Calamine lays a sheet out as a full rectangle, and ends its process if that does not fit in memory: one
stray cell far from the rest is enough. So it gets a process of its own, with a limit.
"""

import io
import json
import resource
import sys
from contextlib import suppress
from datetime import datetime, time

MAX_MEMORY_BYTES = 2**30


def _cell_text(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float() if value.is_integer():
            return str(int(value))
        case datetime() if value.time() == time():
            return value.date().isoformat()
    return str(value)


def _sheets(data: bytes) -> dict[str, list[tuple[int, list[str]]]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), {}
    for about in workbook.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(about.name)
            top, left = sheet.start or (0, 0)
            sheets[about.name] = [
                (number, [""] * left + [_cell_text(value) for value in values])
                for number, values in enumerate(sheet.to_python(), start=top + 1)
                if values.count("") < len(values)
            ]
    return sheets


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    sys.stdout.write(json.dumps(_sheets(sys.stdin.buffer.read())))
