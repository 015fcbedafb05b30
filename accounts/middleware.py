from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, JsonResponse
from django.http.response import HttpResponseBase

PAGE_OWNER_HEADER = "X-Draftlight-User"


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
