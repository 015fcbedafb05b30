"""What kind of file some bytes are. The content decides, since names are often wrong."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from documents.capped import run_capped
from documents.limits import MAX_ZIP_ENTRIES
from documents.problems import Cause, Unreadable

Format = Literal["docx", "odt", "xlsx", "ods", "xls", "pdf", "zip", "text"]
WORKBOOKS = ("xlsx", "ods", "xls")

_OFFICE_BINARY = b"\xd0\xcf\x11\xe0"
_ZIP_ENTRY = b"PK\x01\x02"
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)
_PDF = re.compile(rb"%PDF-\d\.\d[ \t]*[\r\n%]")
_PDF_HEADER_BYTES = 1024  # viewers allow this much rubbish before it
_REFUSED = {
    Cause.SCANNED: rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP|....ftyp(?:hei|mif|avif)",
    Cause.RICH_TEXT: rb"\{\\rtf",
    Cause.OTHER_ARCHIVE: rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b|\xfd7zXZ",
    Cause.LINK: rb'\{.{0,400}"doc_id"',
    Cause.OTHER_FORMAT: rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|\?xml)",
}


def format_of(data: bytes, name: str) -> Format:
    """Raises `Unreadable` for a kind that has no reader."""
    if not data:
        raise Unreadable(name, Cause.EMPTY)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        kind: Format = run_capped(_zipped_format, data, name, name=name, cause=Cause.TOO_MANY_FILES)
        return kind
    if _PDF.search(data, 0, _PDF_HEADER_BYTES):
        return "pdf"
    if is_old_workbook(data):
        return "xls"
    if data.startswith(_OFFICE_BINARY):
        raise Unreadable(name, _office_cause(data, name))
    for cause, opening in _REFUSED.items():
        if re.match(opening, data, re.DOTALL):
            raise Unreadable(name, cause)
    return "text"


def is_old_workbook(data: bytes) -> bool:
    """By the names in the container's directory. A Word file may have a workbook inside it."""
    if not data.startswith(_OFFICE_BINARY):
        return False
    names = [name for name in ("Workbook", "Book", "WordDocument") if f"{name}\0".encode("utf-16-le") in data]
    return bool(names) and "WordDocument" not in names


@contextmanager
def open_zip(data: bytes, name: str) -> Iterator[zipfile.ZipFile]:
    if data.count(_ZIP_ENTRY) > MAX_ZIP_ENTRIES:
        raise Unreadable(name, Cause.TOO_MANY_FILES)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _ZIP_ERRORS as error:
        raise Unreadable(name, Cause.DAMAGED) from error
    with archive:
        yield archive


def _zipped_format(data: bytes, name: str) -> Format:
    with open_zip(data, name) as archive:
        try:
            parts = set(archive.namelist())
            open_kind, manifest = (_start_of(archive, part) for part in ("mimetype", "META-INF/manifest.xml"))
        except _ZIP_ERRORS as error:
            raise Unreadable(name, Cause.DAMAGED) from error
    if "[Content_Types].xml" in parts or "word/document.xml" in parts:
        folders = {part.partition("/")[0] for part in parts}
        if "word" in folders:
            return "docx"
        if "xl" in folders:
            return "xlsx"
        raise Unreadable(name, Cause.OTHER_FORMAT)
    if "mimetype" in parts and b"encryption-data" in manifest:
        raise Unreadable(name, Cause.LOCKED)
    if {"mimetype", "content.xml"} <= parts:
        if b"opendocument.text" in open_kind:
            return "odt"
        if b"opendocument.spreadsheet" in open_kind:
            return "ods"
        raise Unreadable(name, Cause.OPEN_DOCUMENT)
    if "Index/Document.iwa" in parts or {"index.xml", "buildVersionHistory.plist"} <= parts:
        raise Unreadable(name, Cause.PAGES)
    return "zip"


def _start_of(archive: zipfile.ZipFile, part: str) -> bytes:
    if part not in archive.namelist() or archive.getinfo(part).compress_type > zipfile.ZIP_DEFLATED:
        return b""
    with archive.open(part) as file:
        return file.read(2**16)


def _office_cause(data: bytes, name: str) -> Cause:
    """Office wraps a locked DOCX in its old container, whose directory names what is inside."""
    if "EncryptedPackage".encode("utf-16-le") in data:
        return Cause.LOCKED
    if "WordDocument".encode("utf-16-le") in data or name.lower().endswith(".doc"):
        return Cause.OLD_WORD
    return Cause.OLD_OFFICE
