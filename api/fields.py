import re
from typing import Any

from rest_framework import serializers

from accounts.fields import one_line, storable
from classroom.errors import Refused

MAX_ID = 2**31 - 1
SEEN_SIGN = r"[^\u0000-\u0020\u007f-\u00a0]"  # neither a space nor a control, in any dialect of regex


class Sendable(serializers.Serializer):
    # A shape that a client sends, so the schema gives its limits. A field's `style` holds those, in the
    # schema's words, that the services enforce with the pages' own messages.
    pass


class Text(serializers.CharField):
    """Kept as sent, since offsets count into it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(trim_whitespace=False, **options)

    def to_internal_value(self, data: Any) -> str:
        return storable(super().to_internal_value(data))


class Line(Text):
    def to_internal_value(self, data: Any) -> str:
        line = one_line(text := super().to_internal_value(data))
        if not line and not self.allow_blank:
            if re.search(SEEN_SIGN, text):  # it fits the schema, so it is no 400
                raise Refused(f"{self.field_name or self.parent.field_name} has nothing that can be seen.")
            self.fail("blank")
        return line


class Id(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=MAX_ID, **options)


def lines(*, longest: int | None = None, **options: Any) -> serializers.ListField:
    line = Line(style={"maxLength": longest} if longest else None)
    return serializers.ListField(child=line, max_length=1_000, **options)


def read(shape: type[serializers.Serializer], data: Any, *, partial: bool = False) -> dict[str, Any]:
    sent = shape(data=data, partial=partial)
    sent.is_valid(raise_exception=True)
    return dict(sent.validated_data)
