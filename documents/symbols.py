"""The characters behind Word's symbol fonts, which show μ for m and a smile for J."""

from string import ascii_letters

UNKNOWN = "□"  # so that the reader sees that something stood there
_PRIVATE = 0xF000  # Word stores a symbol font's character as this plus its number
_FONTS = {
    "symbol": {code: chr(code) for code in b" !#%&()+,./0123456789:;<=>?[]_{|}\xb0\xb1"}
    | dict(zip(ascii_letters.encode(), "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ", strict=True))
    | dict(zip(b"*-@~\xa2\xa3\xa5\xa7\xa8\xa9\xaa\xab\xac\xad\xae\xaf", "∗−≅∼′≤∞♣♦♥♠↔←↑→↓", strict=True))
    | dict(zip(b"\\\xb2\xb3\xb4\xb7\xb8\xb9\xba\xbb\xbc\xd0\xd2\xd3\xd4", "∴″≥×•÷≠≡≈…∠®©™", strict=True))
    | dict(zip(b"\xd6\xd7\xdb\xdc\xde\xe5\xf2", "√⋅⇔⇐⇒∑∫", strict=True)),
    "wingdings": dict(zip(b" CDJKLlno\x9f\xa7\xab", " 👍👎☺😐☹●■□•▪★", strict=True))
    | dict(zip(b"\xdf\xe0\xe1\xe2\xe7\xe8\xef\xf0\xf3\xfb\xfc\xfd\xfe", "←→↑↓←→⇦⇨⇔✗✓☒☑", strict=True)),
}


def symbol(hex_code: str, font: str) -> str:
    code = int(hex_code or "0", 16)
    if _PRIVATE <= code < _PRIVATE + 256 or (code < 256 and font.lower() in _FONTS):
        return _FONTS.get(font.lower(), {}).get(code % 256, UNKNOWN)
    return chr(code)


def in_font(text: str, font: str) -> str:
    """A whole sentence in such a font is the pupil's words in disguise, so only a lone letter is changed."""
    if font.lower() not in _FONTS:
        return text
    is_lone = len(text.strip()) == 1
    return "".join(symbol(f"{ord(sign):x}", font) if is_lone or ord(sign) > 255 else sign for sign in text)
