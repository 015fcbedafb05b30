"""A picture's pixels, encoded afresh. Its decoders run only in the capped process."""

import io

from PIL import ExifTags, Image, ImageOps

from documents.capped import run_capped
from documents.problems import Cause, Unreadable

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MAX_PIXELS = 25_000_000  # 100 MB of memory
MAX_JPEG_PIXELS = 65_000_000  # a phone's photo; a JPEG can be decoded at a fraction of its size
LONGEST_SIDE = 1_600  # a source's small print stays readable on a laptop
MAX_PNG_BYTES = 600_000  # a larger one is a photo, and a whole class loads it at once
JPEG_QUALITY = 85
COPIED_PIXELS = (2 * LONGEST_SIDE) ** 2  # a larger picture fits in memory only once, so it goes in strips
STRIP_ROWS = 16  # of the reduced picture
ROOM = 1.2  # times a document's memory: WebP's decoder holds four copies of a 12-megapixel photo
_ORIENTATION = ExifTags.Base.Orientation


def redrawn(data: bytes, name: str) -> tuple[bytes, str, int, int]:
    """Upright and scaled down: its bytes, media type, width and height."""
    picture: tuple[bytes, str, int, int] = run_capped(_redrawn, data, name, name=name, room=ROOM)
    return picture


def _redrawn(data: bytes, name: str) -> tuple[bytes, str, int, int]:
    stated_pixels = 0
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as image:
            is_jpeg = image.format in ("JPEG", "MPO")
            if (stated_pixels := image.width * image.height) > (MAX_JPEG_PIXELS if is_jpeg else MAX_PIXELS):
                raise Image.DecompressionBombError
            pixels = _pixels_of(image)
            return *_encode(pixels, may_be_drawing=not is_jpeg), *pixels.size
    except Image.UnidentifiedImageError as error:
        raise Unreadable(name, Cause.OTHER_FORMAT) from error
    except Image.DecompressionBombError as error:
        raise Unreadable(name, Cause.TOO_BIG) from error
    except MemoryError:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds on damaged bytes
        # They say the same when they run out of memory.
        is_costly = stated_pixels > COPIED_PIXELS and "truncated" not in str(error)
        raise Unreadable(name, Cause.TOO_COSTLY if is_costly else Cause.DAMAGED) from error


def _pixels_of(image: Image.Image) -> Image.Image:
    """Of the first frame, on white."""
    image.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
    if image.width * image.height > COPIED_PIXELS:
        image = _reduced(image)
    ImageOps.exif_transpose(image, in_place=True)
    shown = _in_colour(image)
    shown.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    bare = Image.new("RGB", shown.size, "white")
    bare.paste(shown, mask=shown if shown.mode == "RGBA" else None)
    return bare


def _reduced(image: Image.Image) -> Image.Image:
    factor = max(image.size) // LONGEST_SIDE
    size = -(-image.width // factor), -(-image.height // factor)
    small = Image.new("RGBA" if image.has_transparency_data else "RGB", size)
    for top in range(0, small.height, STRIP_ROWS):
        strip = image.crop((0, top * factor, image.width, min((top + STRIP_ROWS) * factor, image.height)))
        small.paste(_in_colour(strip).reduce(factor), (0, top))
    small.getexif()[_ORIENTATION] = image.getexif().get(_ORIENTATION, 1)
    return small


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":  # a scanner's greys, which converting would clip to white
        image = image.point(lambda grey: grey / 256)
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _encode(image: Image.Image, *, may_be_drawing: bool) -> tuple[bytes, str]:
    if may_be_drawing:  # JPEG would blur a chart's lines and letters
        image.save(png := io.BytesIO(), "PNG")
        if png.tell() <= MAX_PNG_BYTES:
            return png.getvalue(), "image/png"
    image.save(jpeg := io.BytesIO(), "JPEG", quality=JPEG_QUALITY)
    return jpeg.getvalue(), "image/jpeg"
