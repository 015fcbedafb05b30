"""The school's name and clocks. They are read afresh each time, so every machine sees a change at once."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from typing import Any

from django.utils import timezone

from accounts.models import School
from accounts.prepared import Prepared

THE_SCHOOL = 1

_SCHOOL = Prepared(lambda: School.objects.filter(pk=THE_SCHOOL))


def current_school() -> School:
    return _SCHOOL.first() or School(pk=THE_SCHOOL)


def school_clocks() -> AbstractContextManager[None]:
    """Local times inside it are the school's. For work outside a request."""
    return timezone.override(current_school().zone)


def at_school(get_response: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Middleware that sets `request.school` and its time zone."""

    def middleware(request: Any) -> Any:
        request.school = school = current_school()
        with timezone.override(school.zone):
            response = get_response(request)
        if response.streaming and school.zone:
            response.streaming_content = _streamed_at(school, response.streaming_content)
        return response

    return middleware


def _streamed_at(school: School, chunks: Iterable[bytes]) -> Iterator[bytes]:
    with timezone.override(school.zone):
        yield from chunks
