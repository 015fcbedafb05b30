from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from accounts.middleware import PAGE_OWNER_HEADER
from classroom.errors import Refused


class ExplainRefusals(MiddlewareMixin):
    """Shows the reason for a refusal that no view had a better place for."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return None
        if PAGE_OWNER_HEADER in request.headers:
            return JsonResponse({"error": str(error)}, status=422)
        return render(
            request, "problem.html", {"title": "That did not work", "advice": str(error)}, status=422
        )
