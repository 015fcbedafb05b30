"""Text from bytes whose encoding nobody stated."""

import codecs
import re
from contextlib import suppress

from chardetng_py import detect

from documents.errors import BadInput

# UTF-32 first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
OLD_ENCODINGS = {
    "cp1252": "Western European",
    "mac-roman": "Western European, from a Mac",
    "cp850": "Western European, from DOS",
    "cp1250": "Central European",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}
_AS_WINDOWS_WRITES = {"gbk": "gb18030", "big5": "cp950", "shift_jis": "cp932", "euc_kr": "cp949"}
SAMPLE_WORDS = 4
_SAMPLE_CHARS = 200_000


def decode_text(data: bytes, name: str, encoding: str = "") -> str:
    """Line ends are left as they are."""
    try:
        return data.decode(encoding or guessed_encoding(data) or _unicode_form(data)).lstrip("\ufeff")
    except LookupError as error:
        raise BadInput(f"{encoding} is not an encoding. Try utf-8, {', '.join(OLD_ENCODINGS)}.") from error
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise BadInput(
            f"{name} has characters that cannot be read, first on line {line}. Save it as UTF-8."
        ) from error


def guessed_encoding(data: bytes) -> str:
    """Empty for Unicode, also with a few stray bytes: any other reading would garble every accent."""
    if _unicode_form(data) != "utf-8" or data.startswith(codecs.BOM_UTF8):
        return ""
    text = data.decode(errors="replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    if not broken or len(text) - len(text.encode("ascii", errors="ignore")) > 3 * broken:
        return ""
    guess = codecs.lookup(detect(data, allow_utf8=False).replace("windows-", "cp")).name
    return _AS_WINDOWS_WRITES.get(guess, guess)


def readings(data: bytes, first: str) -> dict[str, str]:
    """To choose from: each encoding that fits, with how it spells a few of the words."""
    found = {}
    for encoding in dict.fromkeys([first, *OLD_ENCODINGS]):
        with suppress(UnicodeDecodeError):
            words = re.split(r'[\s,;|"]', data.decode(encoding)[:_SAMPLE_CHARS])
            accented = list(dict.fromkeys(word[:20] for word in words if not word.isascii()))
            found[encoding] = (
                f"{', '.join(accented[:SAMPLE_WORDS])} ({OLD_ENCODINGS.get(encoding, encoding)})"
            )
    return found


def _unicode_form(data: bytes) -> str:
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    even, odd = data[:200:2].count(0), data[1:200:2].count(0)
    if marked or max(even, odd) <= len(data[:200]) / 4:
        return marked or "utf-8"
    return "utf-16-be" if even > odd else "utf-16-le"
