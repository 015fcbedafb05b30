"""An item as plain data: its title, and whatever its kind keeps. Copies, starters and files all use it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

from accounts.fields import one_line
from classroom.errors import Refused

Content = dict[str, Any]


class BadField(Refused):
    """Keeps the field apart, since a spreadsheet knows it by another name."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(f"{field}: {cause}")
        self.field, self.cause = field, cause


@dataclass(frozen=True)
class Table:
    """How a kind's items are read from a spreadsheet, one a row."""

    required: tuple[str, ...]
    optional: tuple[str, ...]
    aliases: Mapping[str, tuple[str, ...]]
    content: Callable[[Mapping[str, str]], Content]
    headings: Mapping[str, str]  # by field, for messages


def require_known(content: Content, known: Collection[str]) -> None:
    """A misspelt field would otherwise be dropped without a word."""
    for name in content:
        if name not in known:
            raise Refused(f"“{one_line(name)[:40]}” is not a field. The fields are {', '.join(known)}.")


def text_in(content: Content, name: str) -> str:
    value = content.get(name)
    if not isinstance(value, str | None):
        raise Refused(f"{name} must be text, in quotation marks.")
    return value or ""


def texts_in(content: Content, name: str) -> list[str]:
    values = [] if content.get(name) is None else content[name]
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise Refused(f'{name} must be a list of texts, such as ["one", "two"].')
    return values


def lines_in(content: Content, name: str) -> list[str]:
    """A list of texts, each on one line, without blanks or repeats."""
    return list(dict.fromkeys(filter(None, map(one_line, texts_in(content, name)))))


def cleaned(form: forms.Form) -> Content:
    """What the form makes of its data, so that a file is held to the same limits as a page."""
    for name, errors in form.errors.items():
        cause = "This is missing or empty." if form.has_error(name, "required") else str(errors[0])
        raise BadField(name, cause) if name in form.fields else Refused(cause)
    return form.cleaned_data
