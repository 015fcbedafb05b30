from typing import Any

from rest_framework import serializers

from accounts.fields import one_line, storable

MAX_ID = 2**31 - 1


class Text(serializers.CharField):
    """Kept as sent, since offsets count into it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(trim_whitespace=False, **options)

    def to_internal_value(self, data: Any) -> str:
        return storable(super().to_internal_value(data))


class Line(Text):
    def to_internal_value(self, data: Any) -> str:
        line = one_line(super().to_internal_value(data))
        if not line and not self.allow_blank:
            self.fail("blank")
        return line


class Id(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=MAX_ID, **options)


def lines(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=Line(), max_length=1_000, **options)


def read(shape: type[serializers.Serializer], data: Any, *, partial: bool = False) -> dict[str, Any]:
    sent = shape(data=data, partial=partial)
    sent.is_valid(raise_exception=True)
    return dict(sent.validated_data)
