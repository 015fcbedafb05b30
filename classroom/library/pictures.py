"""Pictures on their way into the library. Only their pixels are kept: every one is encoded afresh."""

import base64
import hashlib
import re
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from accounts.fields import one_line
from classroom.errors import Refused
from classroom.library.content import Content, require_known, text_in
from documents import (
    LONGEST_SIDE,
    MAX_JPEG_PIXELS,
    MAX_PIXELS,
    MAX_UPLOAD_BYTES,
    Cause,
    Unreadable,
    count_words,
    redrawn,
)

MAX_PICTURES = 4  # an exam's picture story has three or four
MAX_DESCRIPTION_CHARS = 1_000

_SAVE_AGAIN = "Save it as JPEG or PNG, or take a screenshot of it, and choose that."
_HEIC = re.compile(rb".{4}ftyp(hei[cxms]|hev[cxms]|mif1|msf1)", re.DOTALL)


@dataclass(frozen=True)
class PictureFile:
    data: bytes
    media_type: str
    width: int
    height: int


@runtime_checkable
class DescribedPicture(Protocol):
    """How an item's content holds a picture, so that listing items reads no picture's bytes."""

    @property
    def description(self) -> str: ...

    @property
    def checksum(self) -> str: ...

    def file(self) -> PictureFile: ...


@dataclass(frozen=True)
class NewPicture:
    description: str
    cleaned: PictureFile

    @property
    def checksum(self) -> str:
        return checksum_of(self.cleaned.data)

    def file(self) -> PictureFile:
        return self.cleaned


def checksum_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def clean_picture(data: bytes) -> PictureFile:
    """Upright, scaled down, and without the place, time and camera that a photo records."""
    if len(data) > MAX_UPLOAD_BYTES:
        raise Refused(f"This picture is over {MAX_UPLOAD_BYTES >> 20} MB. Save a smaller copy.")
    try:
        return PictureFile(*redrawn(data, "This picture"))
    except Unreadable as error:
        reasons = {
            Cause.OTHER_FORMAT: f"{_what_it_is(data)} {_SAVE_AGAIN}",
            Cause.DAMAGED: f"This picture is damaged or cut short. {_SAVE_AGAIN}",
            Cause.TOO_BIG: f"This picture has too many pixels. The most is {MAX_JPEG_PIXELS // 10**6} "
            f"million in a JPEG, and {MAX_PIXELS // 10**6} million otherwise. Save a smaller copy.",
            Cause.TOO_COSTLY: "This picture takes too much memory or time to open. "
            f"Save a smaller copy: {LONGEST_SIDE:,} pixels across is enough.",
        }
        raise Refused(reasons.get(error.cause, str(error))) from error


def _what_it_is(data: bytes) -> str:
    if _HEIC.match(data):
        return "This is a HEIC photo, as iPhones and iPads take them, which many browsers cannot show."
    if data.startswith(b"%PDF"):
        return "This is a PDF, not a picture."
    if b"<svg" in data[:2_000]:
        return "This is an SVG drawing, which is not accepted because it can hold a program."
    return "This is not a JPEG, PNG, WebP or GIF picture."


def clean_description(typed: str) -> str:
    description = one_line(typed)
    if not count_words(description):
        raise Refused("A picture needs a description, in words.")
    if len(description) > MAX_DESCRIPTION_CHARS:
        raise Refused(
            f"The description has {len(description):,} characters; the most is {MAX_DESCRIPTION_CHARS:,}."
        )
    return description


def to_entry(picture: DescribedPicture) -> dict[str, str]:
    """As a library file holds it."""
    return {"description": picture.description, "data": base64.b64encode(picture.file().data).decode()}


def pictures_in(content: Content) -> list[DescribedPicture]:
    """Checks those that came as data. That is slow, so do it before a transaction's first write."""
    entries = [] if content.get("pictures") is None else content["pictures"]
    if not isinstance(entries, list):
        raise Refused('pictures must be a list, such as [{"description": "…", "data": "…"}].')
    if len(entries) > MAX_PICTURES:
        raise Refused(f"There are {len(entries):,} pictures; the most is {MAX_PICTURES}.")
    pictures = []
    for number, entry in enumerate(entries, 1):
        try:
            pictures.append(entry if isinstance(entry, DescribedPicture) else _from_entry(entry))
        except Refused as refusal:
            raise Refused(f"Picture {number}: {refusal}") from refusal
    return pictures


def _from_entry(entry: Any) -> NewPicture:
    if not isinstance(entry, dict) or not entry.get("data"):
        raise Refused("It needs a description, and the picture's data in Base64.")
    require_known(entry, ("description", "data"))
    description, encoded = clean_description(text_in(entry, "description")), text_in(entry, "data")
    try:
        data = base64.b64decode("".join(encoded.split()), validate=True)
    except ValueError as error:
        raise Refused("Its data is not Base64, or is cut short.") from error
    return NewPicture(description, clean_picture(data))
