"""What kind of file some bytes are. The content decides, since names are often wrong."""

import io
import re
import zipfile
from typing import Literal

from documents.problems import Cause, Unreadable

Format = Literal["docx", "xlsx", "pdf", "zip", "text"]

_OFFICE_BINARY = b"\xd0\xcf\x11\xe0"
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
        return _zipped_format(data, name)
    if _PDF.search(data, 0, _PDF_HEADER_BYTES):
        return "pdf"
    if data.startswith(_OFFICE_BINARY):
        raise Unreadable(name, _office_cause(data, name))
    for cause, opening in _REFUSED.items():
        if re.match(opening, data, re.DOTALL):
            raise Unreadable(name, cause)
    return "text"


def _zipped_format(data: bytes, name: str) -> Format:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = set(archive.namelist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise Unreadable(name, Cause.DAMAGED) from error
    if "[Content_Types].xml" in parts or "word/document.xml" in parts:
        folders = {part.partition("/")[0] for part in parts}
        if "word" in folders:
            return "docx"
        if "xl" in folders:
            return "xlsx"
        raise Unreadable(name, Cause.OTHER_FORMAT)
    if {"mimetype", "content.xml"} <= parts:
        raise Unreadable(name, Cause.OPEN_DOCUMENT)
    if "Index/Document.iwa" in parts or {"index.xml", "buildVersionHistory.plist"} <= parts:
        raise Unreadable(name, Cause.PAGES)
    return "zip"


def _office_cause(data: bytes, name: str) -> Cause:
    """Office wraps a locked DOCX in its old container, whose directory names what is inside."""
    if "EncryptedPackage".encode("utf-16-le") in data:
        return Cause.LOCKED
    if "WordDocument".encode("utf-16-le") in data or name.lower().endswith(".doc"):
        return Cause.OLD_WORD
    return Cause.OLD_OFFICE
