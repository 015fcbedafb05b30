"""The files in a ZIP, within the limits for uploads."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from documents.capped import run_capped
from documents.formats import format_of, open_zip
from documents.limits import MAX_ESSAY_CHARS, MAX_UNPACKED_BYTES, MAX_UPLOAD_BYTES
from documents.problems import MAX_PILE_ESSAYS, Cause, Unreadable
from documents.receipts import read_receipt
from documents.words import normalised

MAX_NESTING = 2  # a school's download is a ZIP of what pupils sent, and that may be a ZIP
MAX_RECEIPT_BYTES = 4 * MAX_ESSAY_CHARS  # with an essay typed in it
MAX_PATH_CHARS = 1_000  # of which the end is kept, as it has the file's own name
_CHUNK_BYTES = 2**16
_IS_LOCKED, _NAME_IS_UTF8 = 0x1, 0x800
# Python unpacks the other methods without any bound on one step's output.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_LITTER = re.compile(
    r"(?i)(?:^|/)(?:__MACOSX/|\.[^./]|~\$|~WRL\d+\.tmp$|(?:thumbs\.db|desktop\.ini|icon\r)$)"
)
_PAGES_FOLDER = re.compile(r"(?i)(.*?\.pages)/")
# What archivers use for names when they do not say, the likeliest first.
_CODE_PAGES = ("cp850", "cp1252", "cp852", "cp866", "cp932", "gb18030", "cp949", "big5", "cp857", "cp720")


@dataclass(frozen=True)
class Member:
    path: str
    data: bytes = b""
    problem: Cause | None = None


def is_litter(path: str) -> bool:
    """What macOS, Windows and Office leave beside people's files."""
    return bool(_LITTER.search(path))


def unpack(data: bytes, name: str, pupils_names: str = "") -> list[Member]:
    """`pupils_names` tells which alphabet to expect, where the ZIP does not say how its names are spelt."""
    found = run_capped(_unpack, data, name, pupils_names, name=name, cause=Cause.TOO_MANY_FILES)
    members = [Member(path, content, Cause[problem] if problem else None) for path, content, problem in found]
    if not members:
        raise Unreadable(name, Cause.NO_FILES)
    if all(member.problem == Cause.LOCKED for member in members):
        raise Unreadable(name, Cause.LOCKED)
    return without_receipts(members)


def _unpack(data: bytes, name: str, pupils_names: str) -> Iterator[tuple[str, bytes, str]]:
    for count, member in enumerate(_Unpacker(name).members(data, "", set(pupils_names.lower()), MAX_NESTING)):
        if count == MAX_PILE_ESSAYS:
            raise Unreadable(name, Cause.TOO_MANY)
        yield member.path, member.data, member.problem.name if member.problem else ""


def without_receipts(members: Sequence[Member]) -> list[Member]:
    """Blackboard names files by username. Each goes into a folder named as the pupil is on its receipt."""
    owners, spent = {}, set()
    for member in members:
        if not member.path.endswith(".txt") or len(member.data) > MAX_RECEIPT_BYTES:
            continue
        if receipt := read_receipt(member.data.decode("utf-8-sig", "replace"), member.path):
            stem = member.path.removesuffix(".txt")
            folder = stem[: stem.rfind("/") + 1]
            listed = {folder + file for file in receipt.attached}
            files = [one.path for one in members if one.path in listed or one.path.startswith(f"{stem}_")]
            for path in files:
                owners[path] = f"{folder}{receipt.pupil.replace('/', ' ')}/{path.removeprefix(folder)}"
            if files and not receipt.typed:
                spent.add(member.path)
    return [replace(one, path=owners.get(one.path, one.path)) for one in members if one.path not in spent]


def part_sizes(data: bytes, name: str) -> dict[str, int]:
    """Of a DOCX or XLSX, as really unpacked. Call it before a library opens the file."""
    return dict(run_capped(_part_sizes, data, name, name=name))


def _part_sizes(data: bytes, name: str) -> Iterator[tuple[str, int]]:
    unpacker = _Unpacker(name)
    with open_zip(data, name) as archive:
        for info in archive.infolist():
            before = unpacker.bytes_left
            if unpacker.read(archive, info, info.filename).problem not in (None, Cause.TOO_BIG):
                raise Unreadable(name, Cause.DAMAGED)
            yield info.filename, before - unpacker.bytes_left


class _Unpacker:
    def __init__(self, name: str) -> None:
        self.name, self.bytes_left = name, MAX_UNPACKED_BYTES

    def members(self, data: bytes, folder: str, alphabet: set[str], nesting: int) -> Iterator[Member]:
        bundles = set()
        with open_zip(data, self.name) as archive:
            for info in archive.infolist():
                path = folder + _path_of(info, alphabet)
                if path.endswith("/") or is_litter(path):
                    continue
                if bundle := _PAGES_FOLDER.match(path):  # one document, which a Mac keeps as a folder
                    if bundle[1] not in bundles:
                        bundles.add(bundle[1])
                        yield Member(bundle[1], problem=Cause.PAGES)
                    continue
                member = self.read(archive, info, path)
                if not _is_archive(member):
                    yield member
                elif nesting:
                    yield from self.members(member.data, f"{path}/", alphabet, nesting - 1)
                else:
                    yield Member(path, problem=Cause.OTHER_ARCHIVE)

    def read(self, archive: zipfile.ZipFile, info: zipfile.ZipInfo, path: str) -> Member:
        if info.flag_bits & _IS_LOCKED:
            return Member(path, problem=Cause.LOCKED)
        if info.compress_type not in _METHODS:
            return Member(path, problem=Cause.OTHER_ARCHIVE)
        info.file_size = 2 * MAX_UNPACKED_BYTES  # the stated size may be false: read to the end
        content, size = io.BytesIO(), 0
        try:
            with archive.open(info) as packed:
                while self.bytes_left >= 0 and (chunk := packed.read(_CHUNK_BYTES)):
                    self.bytes_left, size = self.bytes_left - len(chunk), size + len(chunk)
                    if size <= MAX_UPLOAD_BYTES:
                        content.write(chunk)
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError):
            return Member(path, problem=Cause.DAMAGED)
        if self.bytes_left < 0:
            raise Unreadable(self.name, Cause.UNPACKS_TOO_BIG)
        return (
            Member(path, content.getvalue())
            if size <= MAX_UPLOAD_BYTES
            else Member(path, problem=Cause.TOO_BIG)
        )


def _is_archive(member: Member) -> bool:
    with suppress(Unreadable):  # said when the member itself is read
        return format_of(member.data, member.path) == "zip"
    return False


def _path_of(info: zipfile.ZipInfo, alphabet: set[str]) -> str:
    path = info.filename
    # Python reads an unmarked name as code page 437, unless the ZIP also has it in Unicode.
    if not info.flag_bits & _NAME_IS_UTF8 and path == info.orig_filename:
        path = _decode_name(path.encode("cp437"), alphabet)
    return normalised("NFC", path[-MAX_PATH_CHARS:].replace("\\", "/"))


def _decode_name(raw: bytes, alphabet: set[str]) -> str:
    with suppress(UnicodeDecodeError):
        return raw.decode()
    readings = []
    for code_page in _CODE_PAGES:
        with suppress(UnicodeDecodeError):
            readings.append(raw.decode(code_page))

    def fit(reading: str) -> tuple[int, float]:
        pairs = [pair for pair in zip(f" {reading}", reading, strict=False) if not pair[1].isascii()]
        odd = sum(not sign.isalpha() or (before.islower() and sign.isupper()) for before, sign in pairs)
        return -odd, sum(sign.lower() in alphabet for _, sign in pairs) / len(pairs)

    return max(readings, key=fit)
