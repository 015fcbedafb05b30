"""Tells the OpenAPI schema the limits of what may be sent."""

from typing import Any

from drf_spectacular import openapi
from rest_framework import serializers

from api.fields import SEEN_SIGN, Line, Sendable, Text


class AutoSchema(openapi.AutoSchema):
    def _insert_field_validators(self, field: serializers.Field, schema: dict[str, Any]) -> None:
        super()._insert_field_validators(field, schema)
        if field.read_only or not _is_sent(field):
            return
        if isinstance(field, Text) and not field.allow_blank:
            schema["minLength"] = 1
            if isinstance(field, Line):
                schema["pattern"] = SEEN_SIGN
        schema.update(field.style)


def _is_sent(field: serializers.Field) -> bool:
    holder = field.parent
    while isinstance(holder, serializers.ListField):
        holder = holder.parent
    return isinstance(holder, Sendable)
