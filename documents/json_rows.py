"""Rows from JSON Lines, or from a JSON array of objects."""

import json
import re
from collections.abc import Iterator

from documents.columns import Columns
from documents.errors import BadInput
from documents.limits import MAX_JSON_VALUES

_BETWEEN = re.compile(r"(?:[\s,\ufeff\x1a]++|(?:#|//)[^\r\n]*+)*+")
_OPENING = re.compile(r'\{\s*["\'}]|\[\s*[{\]]')
# Numbers keep their spelling, and NaN is how pandas writes an empty cell.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)


def looks_like_json(text: str) -> bool:
    return bool(_OPENING.match(text, _skip(text, 0)))


def has_too_many_values(data: bytes) -> bool:
    """Whether parsing this JSON could take far more memory than its text does, as `[[],[],…]` would."""
    if data.count(b"\0"):
        data = data.decode(json.detect_encoding(data), "replace").encode()
    if _count_values(data) <= MAX_JSON_VALUES:
        return False
    data = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    if data.count(b'"') > 2 * MAX_JSON_VALUES:
        return True
    return _count_values(b"".join(data.split(b'"')[::2])) > MAX_JSON_VALUES  # commas in a text are free


def _count_values(data: bytes) -> int:
    return sum(map(data.count, (b",", b"[", b"{")))


def json_rows(text: str, name: str, columns: Columns) -> list[dict[str, str]]:
    rows = []
    places: dict[tuple[str, ...], dict[str, list[int]]] = {}
    for where, record in _records(text, name):
        if not isinstance(record, dict):
            raise BadInput(f'{where} is not a JSON object such as {{"{columns.names[0]}": "..."}}.')
        if not record:
            continue
        keys = tuple(record)
        if keys not in places:
            places[keys] = columns.find(keys)
        if not columns.complete(places[keys]):
            raise columns.missing_error(where, keys)
        values = list(record.values())
        for column, found in places[keys].items():
            if any(isinstance(values[place], list | dict) for place in found):
                raise BadInput(f"{where}: {column} must be text or a number, not a list or an object.")
        rows.append(columns.pick(places[keys], ["" if cell is None else str(cell) for cell in values], where))
    return rows


def _records(text: str, name: str) -> Iterator[tuple[str, object]]:
    line, counted, start = 1, 0, _skip(text, 0)
    while start < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            place = error.lineno if text[start] == "[" else line
            raise BadInput(f"{name}, line {place} is not valid JSON: {error.msg}. Correct it.") from error
        except RecursionError as error:
            raise BadInput(f"{name}, line {line} is nested too deeply. Write one flat object.") from error
        if isinstance(value, list):
            yield from ((f"{name}, item {number}", item) for number, item in enumerate(value, 1))
        else:
            yield f"{name}, line {line}", value
        start = _skip(text, end)


def _skip(text: str, start: int) -> int:
    between = _BETWEEN.match(text, start)
    return between.end() if between else start
