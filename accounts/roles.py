"""Which role may open a view. Which rows it may then see is decided in `classroom.access`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django_htmx.middleware import HtmxDetails

from accounts.models import User

View = Callable[..., HttpResponseBase]


class UserRequest(HttpRequest):
    """A request that has passed `SignInRequired`."""

    user: User
    htmx: HtmxDetails


def _only(allowed: Callable[[User], bool]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: UserRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not allowed(request.user):
                raise PermissionDenied
            return view(request, *args, **kwargs)

        return guarded

    return decorate


pupil_only = _only(lambda user: user.is_pupil)
teacher_only = _only(lambda user: user.can_teach)
admin_only = _only(lambda user: user.is_admin)
