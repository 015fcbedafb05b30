"""Form fields that accept whatever people paste."""

import re
from typing import Any

from django import forms

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_GAPS = re.compile(r"[\s\x00-\x1f\x7f]+")


def storable(text: str) -> str:
    """Replaces the two kinds of character that a database cannot hold, one for one, so offsets stay."""
    return _LONE_SURROGATE.sub("\ufffd", text.replace("\x00", " "))


def one_line(text: str) -> str:
    return _GAPS.sub(" ", storable(text)).strip()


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
