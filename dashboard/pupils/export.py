"""Everything about one pupil: a page to read, and every row as JSON."""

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

from accounts.models import User
from accounts.school import current_school
from classroom.models import Concern, Shingle
from dashboard import audit
from dashboard.pupils.readable import account_rows, work_rows
from dashboard.pupils.rows import Model, rows_about
from essays.models import ReadingNote

SECRET_FIELD = re.compile("(^|_)(password|key|token|hash|digest|secret)(_|$)")
# An export may go to the home that a concern is about. The others are worked out from what is here.
LEFT_OUT = (Concern, Shingle, ReadingNote)

Row = dict[str, Any]


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    rows: list[Row]  # texts by their headings

    @property
    def shown_rows(self) -> list[list[tuple[str, str]]]:
        return [[(heading, str(text)) for heading, text in row.items() if text] for row in self.rows]


@dataclass(frozen=True)
class Reference:
    id: Any
    name: str


def export_pupil(admin: User, pupil: User) -> bytes:
    """A ZIP of `pupil.html`, for a parent to read, and `pupil.json`, which has every stored row."""
    audit.record(audit.Act.EXPORT, admin, pupil)
    found = {model: rows for model, rows in rows_about(pupil).items() if model not in LEFT_OUT}
    data = {model._meta.label: rows for model, stored in found.items() if (rows := _rows(stored, found))}
    works = pupil.works.select_related("assignment__item", "assignment__school_class")
    sections = [Section("account", "Account", list(account_rows(pupil)))] + [
        Section(f"work-{work.pk}", str(work.assignment), list(work_rows(work)))
        for work in works.order_by("assignment__opens_at")
    ]
    page = {"pupil": pupil, "sections": sections, "school": current_school(), "now": timezone.localtime()}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("pupil.html", render_to_string("dashboard/pupil_export.html", page))
        archive.writestr("pupil.json", json.dumps(data, default=_plain, ensure_ascii=False, indent=1))
    return file.getvalue()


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
