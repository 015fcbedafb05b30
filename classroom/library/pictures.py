"""Pictures on their way into the library. Only their pixels are kept: every one is encoded afresh."""

import base64
import hashlib
import io
import re
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from PIL import Image, ImageOps

from accounts.fields import one_line
from classroom.errors import Refused
from classroom.library.content import Content, require_known, text_in
from documents import MAX_UPLOAD_BYTES, count_words

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MAX_PICTURES = 4  # an exam's picture story has three or four
MAX_DESCRIPTION_CHARS = 1_000
MAX_PIXELS = 25_000_000  # 100 MB of memory
MAX_JPEG_PIXELS = 65_000_000  # a phone's photo; a JPEG can be decoded at a fraction of its size
LONGEST_SIDE = 1_600  # a source's small print stays readable on a laptop
MAX_PNG_BYTES = 600_000  # a larger one is a photo, and a whole class loads it at once
JPEG_QUALITY = 85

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
        with Image.open(io.BytesIO(data), formats=FORMATS) as image:
            is_jpeg = image.format in ("JPEG", "MPO")
            if image.width * image.height > (MAX_JPEG_PIXELS if is_jpeg else MAX_PIXELS):
                raise Image.DecompressionBombError
            return _encode(_pixels_of(image), may_be_drawing=not is_jpeg)
    except Image.UnidentifiedImageError as error:
        raise Refused(f"{_what_it_is(data)} {_SAVE_AGAIN}") from error
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise Refused(
            f"This picture has too many pixels. The most is {MAX_JPEG_PIXELS // 10**6} million in a JPEG, "
            f"and {MAX_PIXELS // 10**6} million otherwise. Save a smaller copy."
        ) from error
    except Exception as error:  # Pillow's decoders raise many kinds on damaged bytes
        raise Refused(f"This picture is damaged or cut short. {_SAVE_AGAIN}") from error


def _what_it_is(data: bytes) -> str:
    if _HEIC.match(data):
        return "This is a HEIC photo, as iPhones and iPads take them, which many browsers cannot show."
    if data.startswith(b"%PDF"):
        return "This is a PDF, not a picture."
    if b"<svg" in data[:2_000]:
        return "This is an SVG drawing, which is not accepted because it can hold a program."
    return "This is not a JPEG, PNG, WebP or GIF picture."


def _pixels_of(image: Image.Image) -> Image.Image:
    """Of the first frame, on white."""
    image.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I;16":  # a scanner's greys, which converting would clip to white
        image = image.point(lambda grey: grey / 256)
    shown = image.convert("RGBA" if image.has_transparency_data else "RGB")
    shown.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    bare = Image.new("RGB", shown.size, "white")
    bare.paste(shown, mask=shown if shown.mode == "RGBA" else None)
    return bare


def _encode(image: Image.Image, *, may_be_drawing: bool) -> PictureFile:
    if may_be_drawing:  # JPEG would blur a chart's lines and letters
        image.save(png := io.BytesIO(), "PNG")
        if png.tell() <= MAX_PNG_BYTES:
            return PictureFile(png.getvalue(), "image/png", *image.size)
    image.save(jpeg := io.BytesIO(), "JPEG", quality=JPEG_QUALITY)
    return PictureFile(jpeg.getvalue(), "image/jpeg", *image.size)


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
