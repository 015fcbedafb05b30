"""Library files, as docs/library.md describes them, and spreadsheets with an item in each row."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from accounts.fields import one_line
from accounts.models import User
from classroom.errors import Refused
from classroom.kinds import KINDS
from classroom.library.content import BadField
from classroom.models import LibraryItem
from documents import MAX_UPLOAD_BYTES, decode_text, read_uploaded_rows
from jobs.models import Priority
from scoring import BadInput

FORMAT = "draftlight-library"
VERSION = 1
MAX_ITEMS = 1_000
MOST_PROBLEMS = 10  # enough to show a pattern, and still fit on the screen
_NAMES_THE_FORMAT = re.compile(rf'"format"\s*:\s*"{FORMAT}"'.encode())
_FENCE = re.compile(r"^```\w*", re.MULTILINE)  # round a file that was copied from a chat or a wiki

Entries = tuple[list[Any], Mapping[str, str]]  # with the file's own names for their fields


class ImportRefused(Refused):
    def __init__(self, *problems: str) -> None:
        super().__init__(" ".join(problems))
        self.problems = problems


def export_items(items: Sequence[LibraryItem]) -> str:
    contents = {}
    for kind in KINDS.values():
        contents.update(kind.to_data([item for item in items if item.kind == kind.name]))
    entries = [{"kind": item.work_kind.noun, **contents[item.pk]} for item in items]
    library = {"format": FORMAT, "version": VERSION, "items": entries}
    return json.dumps(library, ensure_ascii=False, indent=2) + "\n"


def import_items(owner: User, data: bytes, filename: str) -> list[LibraryItem]:
    """Adds all of the file's items, or none."""
    entries, headings = _read(data, filename)
    items, problems = [], []
    with transaction.atomic():
        for number, entry in enumerate(entries, 1):
            try:
                items.append(_create(owner, entry))
            except BadField as bad:
                problems.append(f"{_name(number, entry)}: {headings.get(bad.field, bad.field)}: {bad.cause}")
            except Refused as refusal:
                problems.append(f"{_name(number, entry)}: {refusal}")
        if problems[MOST_PROBLEMS:]:
            problems[MOST_PROBLEMS:] = [f"And {len(problems) - MOST_PROBLEMS} more."]
        if problems:
            raise ImportRefused(*problems)
    return items


def _create(owner: User, entry: Any) -> LibraryItem:
    if not isinstance(entry, dict):
        raise Refused('It must be an object, such as {"kind": "prompt", "title": "…", "text": "…"}.')
    content = dict(entry)
    noun = content.pop("kind", None)
    for kind in KINDS.values():
        if kind.noun == noun:
            return kind.from_data(owner, content, Priority.BULK)  # a pupil's check must not wait for these
    raise Refused(f"kind must be {' or '.join(kind.noun for kind in KINDS.values())}.")


def _name(number: int, entry: Any) -> str:
    title = one_line(str(entry.get("title") or "")) if isinstance(entry, dict) else ""
    return f"Item {number}, “{title[:60]}”" if title else f"Item {number}"


def _read(data: bytes, filename: str) -> Entries:
    if len(data) > MAX_UPLOAD_BYTES:
        raise ImportRefused(f"{filename} is over {MAX_UPLOAD_BYTES >> 20} MB. Split it into smaller files.")
    try:
        entries, headings = (_read_library if _is_library_file(data) else _read_table)(data, filename)
    except BadInput as error:
        raise ImportRefused(str(error)) from error
    if not entries:
        raise ImportRefused(f"{filename} has nothing in it to import.")
    if len(entries) > MAX_ITEMS:
        raise ImportRefused(f"{filename} has {len(entries):,} items; the most is {MAX_ITEMS:,}. Split it up.")
    return entries, headings


def _is_library_file(data: bytes) -> bool:
    """By its content, in any encoding: a JSON object that names the format or has items."""
    letters = data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return bool(_NAMES_THE_FORMAT.search(letters)) or (letters.startswith(b"{") and b'"items"' in letters)


def _read_library(data: bytes, filename: str) -> Entries:
    try:
        library = json.loads(_FENCE.sub("", decode_text(data, filename)), strict=False)
    except json.JSONDecodeError as error:
        raise BadInput(
            f"{filename}, line {error.lineno} is not valid JSON: {error.msg}. Correct it, or export it again."
        ) from error
    except BadInput:
        raise
    except (RecursionError, ValueError) as error:  # endless nesting, or a number of thousands of digits
        raise BadInput(f"{filename} is damaged. Export it again.") from error
    if not isinstance(library, dict) or library.get("format") != FORMAT:
        raise BadInput(f'{filename} is not a library file: it lacks "format": "{FORMAT}".')
    version = library.get("version")
    if isinstance(version, int) and version > VERSION:
        raise BadInput(f"{filename} comes from a newer Draftlight. Ask your admin to update this one.")
    if str(version) != str(VERSION):
        raise BadInput(f'{filename} needs "version": {VERSION}.')
    if not isinstance(library.get("items"), list):
        raise BadInput(f'{filename} needs "items": a list of prompts and exercises.')
    return library["items"], {}


def _read_table(data: bytes, filename: str) -> Entries:
    kind, table = next((kind, kind.table) for kind in KINDS.values() if kind.table)
    rows = read_uploaded_rows(data, filename, table.required, table.optional, aliases=table.aliases)
    return [{"kind": kind.noun, **table.content(row)} for row in rows], table.headings
