"""Everything about one pupil: a page to read, and the same as JSON."""

import base64
import io
import json
import re
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import models
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.text import capfirst

from accounts.models import User
from accounts.school import current_school
from classroom.models import Concern
from dashboard import audit
from dashboard.pupils.rows import Model, rows_about

SECRET_FIELD = re.compile("(^|_)(password|key|token|hash|digest|secret)(_|$)")
# A table that is not named here goes by its model's name.
TITLES = {
    "accounts.User": "Account",
    "classroom.Assignment_chosen_pupils": "Assignments set for them alone or in a group",
    "classroom.Comment": "Teachers' comments",
    "classroom.HandIn": "Hand-ins",
    "classroom.Mark": "History of marks",
    "classroom.Membership": "Classes",
    "classroom.Removal": "Classes that they were removed from",
    "classroom.Work": "Assignments and marks",
    "dashboard.AuditEntry": "What admins have done with their data",
    "essays.Correction": "Teachers' corrections of essay feedback",
    "essays.DraftVersion": "Earlier versions of drafts",
    "essays.HintList": "Hints on spelling, punctuation and grammar",
    "essays.IgnoredHint": "Hints that they ignored",
    "essays.Objection": "Highlights that they disagreed with",
    "essays.Pile_submissions": "Essays that a teacher uploaded for them",
    "essays.Result": "Feedback on essays",
    "essays.Submission": "Essays checked or handed in",
    "paraphrase.Attempt": "Paraphrases",
    "paraphrase.AttemptResult": "Feedback on paraphrases",
    "paraphrase.SentenceState": "Paraphrases in progress",
}

Row = dict[str, Any]


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    rows: list[Row]

    @property
    def shown_rows(self) -> list[list[tuple[str, str]]]:
        return [
            [
                (capfirst(name.replace("_", " ")), shown)
                for name, value in row.items()
                if (shown := _shown(value))
            ]
            for row in self.rows
        ]


@dataclass(frozen=True)
class Reference:
    id: Any
    name: str


def export_pupil(admin: User, pupil: User) -> bytes:
    """A ZIP of `pupil.html` and `pupil.json`. Concerns stay out, since it may go to their home."""
    audit.record(audit.Act.EXPORT, admin, pupil)
    found = {model: rows for model, rows in rows_about(pupil).items() if model is not Concern}
    sections = [
        Section(model._meta.label, _title(model), rows)
        for model, queryset in found.items()
        if (rows := _rows(queryset, found))
    ]
    page = {"pupil": pupil, "sections": sections, "school": current_school(), "now": timezone.localtime()}
    data = {section.key: section.rows for section in sections}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("pupil.html", render_to_string("dashboard/pupil_export.html", page))
        archive.writestr("pupil.json", json.dumps(data, default=_plain, ensure_ascii=False, indent=1))
    return file.getvalue()


def _title(model: Model) -> str:
    return TITLES.get(model._meta.label) or str(capfirst(model._meta.verbose_name_plural))


def _rows(queryset: QuerySet[Any], exported: Mapping[Model, object]) -> list[Row]:
    fields = [field for field in queryset.model._meta.concrete_fields if not SECRET_FIELD.search(field.name)]
    rows = list(queryset.values(*(field.name for field in fields)))
    for field in fields:
        if rows and isinstance(field, models.ForeignKey):
            names = _names(field.related_model, queryset.values(field.name), field.related_model in exported)
            for row in rows:
                if (pk := row[field.name]) is not None:
                    row[field.name] = Reference(pk, names.get(pk, ""))
    return rows


def _names(model: Any, ids: QuerySet[Any], is_exported: bool) -> dict[Any, str]:
    """What a row points at, in words: the class, the assignment, the teacher. Never its other fields."""
    if is_exported and model._meta.label not in ("accounts.User", "classroom.Work"):
        return {}  # its number finds it
    named: Sequence[Any] = list(QuerySet(model).filter(pk__in=ids).select_related())
    return {one.pk: str(one) for one in named}


def _plain(value: object) -> object:
    if isinstance(value, Reference):
        return {"id": value.id, "name": value.name} if value.name else {"id": value.id}
    if isinstance(value, datetime):
        return timezone.localtime(value).isoformat()
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)


def _shown(value: object) -> str:
    """Empty for what is not worth a line."""
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.2f}"
        case datetime():
            return f"{timezone.localtime(value):%Y-%m-%d %H:%M}"
        case Reference():
            return f"{value.name} (no. {value.id})" if value.name else f"no. {value.id}"
        case bytes() | memoryview():
            return "a file; see pupil.json"
        case list():
            return "\n".join(map(_shown, value))
        case dict():
            return ", ".join(f"{key}: {_shown(item) or 'none'}" for key, item in value.items())
    return str(value)
