"""Text from bytes whose encoding nobody stated."""

import codecs
import re
from contextlib import suppress

from charset_normalizer import from_bytes

from documents.errors import BadInput

# UTF-32 first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# What spreadsheets write for Latin scripts, the likeliest first. On a short file a statistical
# detector picks among these almost at random, so each is tried for signs of a misreading instead.
_LATIN = ("cp1252", "mac_roman", "cp1250", "cp1257", "cp850")
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "big5", "gb18030"]
_SAMPLE_BYTES = 200_000
_LETTER = r"[^\W\d_]"
_MISREAD = re.compile(
    "|".join(
        [
            r"[^\x00-\x7f\w\s‘’“”„«»–—…•·€£¥©®™°§¿¡´×÷±]|[ƒˆˇ³¹]",  # a sign that writers never use
            rf"[£¥©®™§±×÷¼½¾]{_LETTER}{{2}}|{_LETTER}[„¿¡•·§]{_LETTER}",  # a sign inside a word
            r"[a-z][À-ÖØ-ÞŠŽŒŸ]|(?<!\w)[ŽŠŒŸÒÓÔÕÐÑ](?!\w)",  # a capital in the wrong place
            r"[a-z]‘(?![a-z])|(?<!\w)[A-Z][a-z]?[–—][a-z]",  # Zoë and Núñez as a Mac saves them
        ]
    )
)
_FOREIGN_RUN = re.compile(rb"[\x80-\xff]{4}")


def decode_text(data: bytes, name: str) -> str:
    """Line ends are left as they are."""
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    try:
        text = data.decode(marked or _unmarked_utf16(data) or "utf-8")
    except UnicodeDecodeError as error:
        guess = None if marked or _is_damaged_utf8(data) else _legacy_text(data)
        if guess is None:
            line = data.count(b"\n", 0, error.start) + 1
            raise BadInput(
                f"{name} has characters that cannot be read, first on line {line}. Save it as UTF-8."
            ) from error
        text = guess
    return text.lstrip("\ufeff")


def _unmarked_utf16(data: bytes) -> str | None:
    head = data[:200]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) <= len(head) / 4:
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _is_damaged_utf8(data: bytes) -> bool:
    """Mostly UTF-8 with stray bytes: reading it as anything else would garble every accent."""
    text = data.decode(errors="replace")
    broken = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", errors="ignore")) > 3 * broken


def _legacy_text(data: bytes) -> str | None:
    readings = []
    for encoding in _LATIN:
        with suppress(UnicodeDecodeError):
            readings.append(data.decode(encoding))
    best = min(readings, key=lambda text: len(_MISREAD.findall(text, 0, _SAMPLE_BYTES)))
    if _FOREIGN_RUN.search(data):
        match = from_bytes(data, cp_isolation=[*_LATIN[:1], *_OTHER_SCRIPTS]).best()
        return str(match) if match else None
    return best
