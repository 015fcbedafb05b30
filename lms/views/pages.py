"""What the LMS's pages share."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from lms.connecting import Tool
from lms.errors import BadLaunch, LmsError
from lms.models import Platform

FROM_THE_COURSE = "Go to your course, and click the Draftlight activity there."

View = Callable[..., HttpResponse]


def tool_of(request: HttpRequest) -> Tool:
    return Tool(*(request.build_absolute_uri(reverse(f"lms_{name}")) for name in ("login", "launch", "keys")))


def open_to(origins: Iterable[str], response: HttpResponse, *, may_frame: bool = True) -> HttpResponse:
    """Lets the page post to these sites, and lets them frame it. No framed page knows who is signed in."""
    sites = " ".join(origins)
    framers = sites if may_frame and sites else "'none'"
    response["Content-Security-Policy"] = (
        f"default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self' {sites}; "
        f"frame-ancestors {framers}"
    )
    response.xframe_options_exempt = framers == sites
    return response


def problem(request: HttpRequest, error: LmsError, origins: Iterable[str] = ()) -> HttpResponse:
    title = error.title if isinstance(error, BadLaunch) else "Draftlight and the LMS could not agree"
    page = render(request, "lms/problem.html", {"title": title, "advice": str(error)}, status=400)
    return open_to(origins or [one for platform in Platform.objects.all() for one in platform.origins], page)


def signpost(request: HttpRequest, advice: str = FROM_THE_COURSE) -> HttpResponse:
    """For someone who has opened one of these addresses by hand."""
    return render(request, "lms/problem.html", {"title": "This address is for your LMS", "advice": advice})


def from_lms(view: View) -> View:
    """For a view that needs no sign-in, and explains its refusals."""

    @wraps(view)
    def explained(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except LmsError as error:
            return problem(request, error)

    return login_not_required(explained)
