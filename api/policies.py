"""What holds for every route: pages, roles, throttling and the shape of errors."""

from time import time
from typing import Any

from django.conf import settings
from django.db.models import Case, F, When
from rest_framework import pagination, permissions, throttling
from rest_framework.request import Request
from rest_framework.response import Response

from api.models import Allowance
from classroom.errors import Refused


class Pages(pagination.PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 200
    page_query_description = "Counted from 1."
    page_size_query_description = f"Rows a page: {page_size} by default, and at most {max_page_size}."


class TeachersOnly(permissions.IsAuthenticated):
    def has_permission(self, request: Request, view: Any) -> bool:
        return super().has_permission(request, view) and request.user.can_teach


class TeachersWrite(permissions.IsAuthenticated):
    def has_permission(self, request: Request, view: Any) -> bool:
        is_reading = request.method in permissions.SAFE_METHODS
        return super().has_permission(request, view) and (is_reading or request.user.can_teach)


class PerUserThrottle(throttling.BaseThrottle):
    """By user, never by address: a whole school shares one."""

    def allow_request(self, request: Request, view: Any) -> bool:
        minute = int(time() // 60)
        counted = Case(When(minute=minute, then=F("requests") + 1), default=1)
        allowance = Allowance.objects.filter(user=request.user)
        if not allowance.update(requests=counted, minute=minute):
            Allowance.objects.get_or_create(user=request.user, defaults={"minute": minute, "requests": 1})
        return allowance.filter(requests__lte=settings.API_REQUESTS_A_MINUTE).exists()

    def wait(self) -> float:
        return 60 - time() % 60


def explain(error: Exception, context: dict[str, Any]) -> Response | None:
    from rest_framework.views import exception_handler  # which imports this module for the classes above

    if isinstance(error, Refused):
        return Response({"detail": str(error)}, status=422)
    return exception_handler(error, context)
