"""A form names the revision that it showed, so that a stale one overwrites nothing. See docs/forms.md.

A revision is a fingerprint of each value shown. So it needs no column, a change made in any way (page,
API, command) counts, and a change to something that the form does not show is no obstacle.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django import forms
from django.db import models, transaction
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.safestring import SafeString
from django.utils.timezone import localtime

FIELD = "revision"


@dataclass(frozen=True)
class Version:
    """One side of a clash."""

    text: str  # for a person to read
    values: tuple[str, ...]  # for the page's controls to hold

    @property
    def as_json(self) -> str:
        return json.dumps(self.values)


@dataclass(frozen=True)
class Clash:
    """A value that has changed since the form showed it, and not to what the form now sends."""

    name: str  # of the control
    label: str
    saved: Version
    typed: Version
    is_edited: bool  # False if the person left it as it was shown


def revision_of(values: Mapping[str, Any]) -> str:
    return " ".join(f"{name}:{_fingerprint(value)}" for name, value in values.items())


def find_clashes(
    revision: str | None,
    saved: Mapping[str, Any],
    typed: Mapping[str, Any],
    labels: Mapping[str, str] | None = None,
) -> list[Clash]:
    """A value is a text or a list of texts. One that `revision` does not name never clashes."""
    shown = dict(part.rpartition(":")[::2] for part in (revision or "").split())
    return [
        Clash(
            name,
            (labels or {}).get(name, name.capitalize()),
            _plain_version(now),
            _plain_version(typed[name]),
            is_edited=_fingerprint(typed[name]) != shown[name],
        )
        for name, now in saved.items()
        if name in shown
        and name in typed
        and _fingerprint(now) not in (shown[name], _fingerprint(typed[name]))
    ]


def is_stale(request: HttpRequest, saved: Mapping[str, Any]) -> bool:
    """For a button that types nothing, but builds on what its page showed."""
    return request.POST.get(FIELD, "") not in ("", revision_of(saved))


def _texts(value: Any) -> tuple[str, ...]:
    parts = value if isinstance(value, list | tuple) else [value]
    return tuple(str(part) for part in parts if part not in (None, ""))


def _plain_version(value: Any) -> Version:
    return Version("\n".join(_texts(value)), _texts(value))


def _fingerprint(value: Any) -> str:
    texts = sorted(text.replace("\r\n", "\n").strip() for text in _texts(value))
    return hashlib.sha256(json.dumps([text for text in texts if text]).encode()).hexdigest()[:16]


@contextmanager
def editing(request: HttpRequest, row: models.Model) -> Iterator[None]:
    """For a POST, re-reads `row` and holds off other editors, so that checking and saving are one step."""
    if request.method != "POST":
        yield
        return
    with transaction.atomic():
        rows = type(row)._base_manager.filter(pk=row.pk)
        if list(rows.select_for_update()):
            row.refresh_from_db()
        yield


class RevisedForm(forms.Form):
    """An edit form. Give it what is saved now as `initial`, also when it is bound.

    A stale one is not valid. It then holds what the person typed, and the newer value wherever they had
    changed nothing. `{{ form }}` includes `{{ form.revision }}`; a form laid out by hand puts it first.
    """

    _clashes: list[Clash] | None = None

    @property
    def clashes(self) -> list[Clash]:
        if self._clashes is None:
            self._clashes = self._find_clashes() if self.is_bound else []
        return self._clashes

    def is_valid(self) -> bool:
        return not self.clashes and super().is_valid()

    def full_clean(self) -> None:
        if untouched := [clash for clash in self.clashes if not clash.is_edited]:
            self.data = self.data.copy()  # type: ignore[attr-defined]
            for clash in untouched:
                self.data.setlist(clash.name, list(clash.saved.values))
        super().full_clean()

    def revision(self) -> SafeString:
        """The hidden field, and both values of each clash."""
        return self._draw_revision(self.clashes)

    def hidden_revision(self) -> SafeString:
        """For forms that are sent as one, and list their clashes together."""
        return self._draw_revision([])

    def _draw_revision(self, clashes: list[Clash]) -> SafeString:
        if not self.initial:
            return SafeString("")  # it makes something new
        self.errors  # noqa: B018  (fills in the newer values before any field is drawn)
        name = self.add_prefix(FIELD)
        context = {"name": name, "revision": revision_of(self._saved()), "clashes": clashes}
        return render_to_string("forms/revision.html", context)

    def _saved(self) -> dict[str, list[str]]:
        return {
            bound.html_name: _control_values(bound.field, bound.initial)
            for bound in self
            if bound.name in self.initial
        }

    def _find_clashes(self) -> list[Clash]:
        controls = {bound.html_name: bound for bound in self}
        typed = {name: _control_values(bound.field, bound.data) for name, bound in controls.items()}
        return [
            Clash(
                clash.name,
                str(controls[clash.name].label),
                _readable(controls[clash.name].field, clash.saved.values),
                _readable(controls[clash.name].field, clash.typed.values),
                clash.is_edited,
            )
            for clash in find_clashes(self.data.get(self.add_prefix(FIELD)), self._saved(), typed)
        ]


def _control_values(field: forms.Field, value: Any) -> list[str]:
    """As a browser would send them."""
    if isinstance(field, forms.BooleanField):
        return ["on"] if value else []
    return list(_texts(field.widget.format_value(field.prepare_value(value))))


def _readable(field: forms.Field, values: tuple[str, ...]) -> Version:
    if isinstance(field, forms.BooleanField):
        return Version("Yes" if values else "No", values)
    if isinstance(field, forms.MultipleChoiceField) and not values:
        return Version("None ticked", values)
    if isinstance(field, forms.ChoiceField):
        labels = {str(key): str(label) for key, label in field.choices}  # type: ignore[union-attr, misc]
        return Version("\n".join(labels.get(value, value) for value in values) or labels.get("", ""), values)
    if isinstance(field, forms.DateTimeField) and values:
        try:
            moment: datetime = field.clean(values[0])
            return Version(date_format(localtime(moment), "D j M Y, H:i"), values)
        except forms.ValidationError:
            pass  # shown as it was typed
    return Version("\n".join(values), values)
