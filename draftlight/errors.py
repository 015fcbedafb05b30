"""Error pages in words that a child can read."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views import defaults

from accounts.middleware import PAGE_OWNER_HEADER


def is_for_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _page(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    if is_for_api(request):
        return JsonResponse({"detail": f"{title}. {advice}"}, status=status)
    return render(request, "problem.html", {"title": title, "advice": advice}, status=status)


def _not_taken(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    """A page's script shows it beside the writing, which stays where it is."""
    if PAGE_OWNER_HEADER in request.headers:
        return JsonResponse({"error": f"{title}. {advice}"}, status=status)
    return _page(request, status, title, advice)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return over_the_limit(request)
    if not isinstance(exception, TooManyFilesSent):
        return defaults.bad_request(request, exception)
    most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
    return _page(request, 400, "That is too many files", f"The most is {most:,}. Upload them in parts.")


def too_large(request: HttpRequest) -> HttpResponse:
    return _page(request, 413, "That is too much to send", "Nothing was changed. Sign in, or send less.")


def over_the_limit(request: HttpRequest) -> HttpResponse:
    advice = f"The most is {settings.DATA_UPLOAD_MAX_MEMORY_SIZE >> 20} MB. Nothing was changed."
    return _not_taken(request, 413, "That is too much to send", advice)


def too_many_values(request: HttpRequest) -> HttpResponse:
    return _not_taken(
        request, 413, "That is too much to send", "It has too many values. Nothing was changed."
    )


def too_many_at_once(request: HttpRequest) -> HttpResponse:
    response = _not_taken(
        request, 429, "We are still opening what you sent before", "Wait a moment, then send this again."
    )
    response["Retry-After"] = "5"
    return response


def no_length(request: HttpRequest) -> HttpResponse:
    return _not_taken(
        request, 411, "That was sent without its length", "Send a Content-Length, and no chunks."
    )


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(request, 403, "This page is not for you", "It belongs to another kind of account.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(request, 404, "We cannot find that page", "It may be gone, or belong to someone else.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return _page(
        request, 403, "That page was too old", "Nothing was changed. Open it again and try once more."
    )
