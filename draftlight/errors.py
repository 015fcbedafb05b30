"""Error pages in words that a child can read."""

from django.conf import settings
from django.core.exceptions import TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views import defaults


def _page(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": f"{title}. {advice}"}, status=status)
    return render(request, "problem.html", {"title": title, "advice": advice}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not isinstance(exception, TooManyFilesSent):
        return defaults.bad_request(request, exception)
    most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
    return _page(request, 400, "That is too many files", f"The most is {most:,}. Upload them in parts.")


def too_large(request: HttpRequest) -> HttpResponse:
    return _page(request, 413, "That is too much to send", "Nothing was changed. Sign in, or send less.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(request, 403, "This page is not for you", "It belongs to another kind of account.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(request, 404, "We cannot find that page", "It may be gone, or belong to someone else.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return _page(
        request, 403, "That page was too old", "Nothing was changed. Open it again and try once more."
    )
