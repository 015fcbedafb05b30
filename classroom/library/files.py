"""Library files, as docs/library.md describes them, and spreadsheets with an item in each row."""

import io
import json
import re
import time
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from accounts.fields import one_line
from accounts.models import User
from classroom.errors import Refused
from classroom.kinds import KINDS
from classroom.library.content import BadField, Content
from classroom.library.pictures import pictures_in, to_entry
from classroom.models import LibraryItem
from documents import MAX_UPLOAD_BYTES, decode_text, has_too_many_values, read_uploaded_rows
from jobs.models import Priority
from scoring import BadInput

FORMAT = "draftlight-library"
VERSION = 2
FIELDS_OF_VERSION_2 = ("pictures", "starters", "samples", "meanings")
MAX_ITEMS = 1_000
MAX_PICTURES_IN_FILE = 100  # each is decoded and encoded while the teacher waits
MOST_PICTURE_SECONDS = 60  # for all of them; those of an export take a quarter of a second each
MOST_PROBLEMS = 10  # enough to show a pattern, and still fit on the screen
_NAMES_THE_FORMAT = re.compile(rf'"format"\s*:\s*"{FORMAT}"'.encode())
_FENCE = re.compile(r"^```\w*", re.MULTILINE)  # round a file that was copied from a chat or a wiki

Entries = tuple[list[Any], Mapping[str, str]]  # with the file's own names for their fields


class ImportRefused(Refused):
    def __init__(self, *problems: str) -> None:
        super().__init__(" ".join(problems))
        self.problems = problems


def export_items(items: Sequence[LibraryItem]) -> str:
    return _file_of(_entries_of(items))


def export_download(items: Sequence[LibraryItem], name: str) -> tuple[bytes, str, str]:
    """Its bytes, file name and media type. More than one import can take is a ZIP of several files."""
    parts = [_file_of(entries).encode() for entries in _importable_parts(_entries_of(items))]
    if len(parts) == 1:
        return parts[0], f"{name}.json", "application/json"
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for number, part in enumerate(parts, 1):
            archive.writestr(f"{name}-{number}-of-{len(parts)}.json", part)
    return packed.getvalue(), f"{name}.zip", "application/zip"


def _entries_of(items: Sequence[LibraryItem]) -> list[Content]:
    contents = {}
    for kind in KINDS.values():
        contents.update(kind.to_data([item for item in items if item.kind == kind.name]))
    entries = [{"kind": item.work_kind.noun, **contents[item.pk]} for item in items]
    for entry in filter(_count_pictures, entries):
        entry["pictures"] = list(map(to_entry, entry["pictures"]))
    return entries


def _file_of(entries: list[Content]) -> str:
    """In the oldest format that holds them, which a school that has not updated can read."""
    version = 2 if any(name in entry for entry in entries for name in FIELDS_OF_VERSION_2) else 1
    library = {"format": FORMAT, "version": version, "items": entries}
    return json.dumps(library, ensure_ascii=False, indent=2) + "\n"


def _importable_parts(entries: list[Content]) -> Iterator[list[Content]]:
    part: list[Content] = []
    size = pictures = 0
    for entry in entries:
        own_size, own_pictures = len(_file_of([entry]).encode()), _count_pictures(entry)
        size, pictures = size + own_size, pictures + own_pictures
        if part and (size > MAX_UPLOAD_BYTES or pictures > MAX_PICTURES_IN_FILE or len(part) == MAX_ITEMS):
            yield part
            part, size, pictures = [], own_size, own_pictures
        part.append(entry)
    yield part


def import_items(owner: User, data: bytes, filename: str) -> list[LibraryItem]:
    """Adds all of the file's items, or none."""
    entries, headings = _read(data, filename)
    items: list[LibraryItem] = []
    problems: dict[int, str] = {}

    @contextmanager
    def noting_problem(number: int, entry: Any) -> Iterator[None]:
        try:
            yield
        except BadField as bad:
            problems[number] = f"{_name(number, entry)}: {headings.get(bad.field, bad.field)}: {bad.cause}"
        except Refused as refusal:
            problems[number] = f"{_name(number, entry)}: {refusal}"

    too_late = time.monotonic() + MOST_PICTURE_SECONDS
    for number, entry in enumerate(entries, 1):  # first, since no pupil can save during the transaction
        if _count_pictures(entry):
            if time.monotonic() > too_late:
                raise ImportRefused(f"The pictures in {filename} take too long to open. Split it up.")
            with noting_problem(number, entry):
                entry["pictures"] = pictures_in(entry)
    with transaction.atomic():
        for number, entry in enumerate(entries, 1):
            if number not in problems:
                with noting_problem(number, entry):
                    items.append(_create(owner, entry))
        if listed := [problems[number] for number in sorted(problems)]:
            more = [f"And {len(listed) - MOST_PROBLEMS} more."] if listed[MOST_PROBLEMS:] else []
            raise ImportRefused(*listed[:MOST_PROBLEMS], *more)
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
    if (pictures := sum(map(_count_pictures, entries))) > MAX_PICTURES_IN_FILE:
        raise ImportRefused(
            f"{filename} has {pictures:,} pictures; the most is {MAX_PICTURES_IN_FILE}. Split it up."
        )
    return entries, headings


def _count_pictures(entry: Any) -> int:
    pictures = entry.get("pictures") if isinstance(entry, dict) else None
    return len(pictures) if isinstance(pictures, list) else 0


def _is_library_file(data: bytes) -> bool:
    """By its content, in any encoding: a JSON object that names the format or has items."""
    letters = data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return bool(_NAMES_THE_FORMAT.search(letters)) or (letters.startswith(b"{") and b'"items"' in letters)


def _read_library(data: bytes, filename: str) -> Entries:
    try:
        text = _FENCE.sub("", decode_text(data, filename))
        if has_too_many_values(text.encode()):
            raise BadInput(f"{filename} has far more in it than {MAX_ITEMS:,} items need. Split it up.")
        library = json.loads(text, strict=False)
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
    if str(version) not in ("1", "2"):
        raise BadInput(f'{filename} needs "version": 1 or 2.')
    if not isinstance(library.get("items"), list):
        raise BadInput(f'{filename} needs "items": a list of prompts and exercises.')
    return library["items"], {}


def _read_table(data: bytes, filename: str) -> Entries:
    kind, table = next((kind, kind.table) for kind in KINDS.values() if kind.table)
    rows = read_uploaded_rows(
        data, filename, table.required, table.optional, aliases=table.aliases, most_rows=MAX_ITEMS
    )
    return [{"kind": kind.noun, **table.content(row)} for row in rows], table.headings
