from collections.abc import Callable
from typing import Any

from django.contrib import auth
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.urls import reverse

PAGE_OWNER_HEADER = "X-Draftlight-User"
SIGNING_OUT_COOKIE = "draftlight_signing_out"

Handler = Callable[[HttpRequest], HttpResponse]


def finish_signing_out(get_response: Handler) -> Handler:
    """Pressing Sign out sets a cookie, which needs no network. The next request with it ends the sign-in.

    Only what the person's own pages are still saving goes in first.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if SIGNING_OUT_COOKIE not in request.COOKIES or _is_last_save(request):
            return get_response(request)
        auth.logout(request)
        response = get_response(request)
        if response.status_code < 500:
            response.delete_cookie(SIGNING_OUT_COOKIE)
        return response

    return middleware


def _is_last_save(request: HttpRequest) -> bool:
    is_from_own_page = request.headers.get(PAGE_OWNER_HEADER) == str(request.user.pk)
    return request.method == "POST" and is_from_own_page and request.path != reverse("sign_in")


class SignInRequired(LoginRequiredMiddleware):
    """Every view needs a sign-in unless it opts out.

    A page's scripts name the user whom the page was made for. If that user is no longer the one signed
    in, they get a 401 and keep their text, so an old tab never writes into the next pupil's account.
    """

    def process_view(self, request: HttpRequest, view_func: Any, *args: Any) -> HttpResponseBase | None:
        owner = request.headers.get(PAGE_OWNER_HEADER)
        if owner and owner != str(request.user.pk) and getattr(view_func, "login_required", True):
            return JsonResponse({"someone_else": request.user.is_authenticated}, status=401)
        return super().process_view(request, view_func, *args)
