"""Form fields that accept whatever people paste."""

import re
import unicodedata
from typing import Any

from django import forms

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_GAPS = re.compile(r"[\s\x00-\x1f\x7f]+")
_UNSEEN = ("Cc", "Cf", "Mn", "Zs")
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # fillers, which count as letters or signs


def storable(text: str) -> str:
    """Replaces the two kinds of character that a database cannot hold, one for one, so offsets stay."""
    text = text.replace("\x00", " ")
    return text if text.isascii() else _LONE_SURROGATE.sub("\ufffd", text)


def one_line(text: str) -> str:
    """Empty if nothing of it could be seen."""
    line = _GAPS.sub(" ", storable(text)).strip()
    return "" if all(sign in _BLANKS or unicodedata.category(sign) in _UNSEEN for sign in line) else line


def many_lines(text: str) -> str:
    return storable(text).replace("\r\n", "\n").strip()


class LineField(forms.CharField):
    """No `maxlength` attribute: a browser would cut a long paste without a word."""

    default_error_messages = {"required": "Please fill this in."}

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}


class TextField(LineField):
    def __init__(self, *, rows: int = 5, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **options)

    def to_python(self, value: Any) -> str:
        return many_lines(value or "")
