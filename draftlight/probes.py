"""Liveness and readiness, for a load balancer or a monitor."""

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import is_valid_path

from draftlight.middleware import Handler
from jobs.models import Job


def live(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"live": True})


def ready(request: HttpRequest) -> HttpResponse:
    """Ready means that writing can be saved and handed in, which needs neither broker nor worker."""
    try:
        Job.objects.exists()
    except Error:
        connection.close()
        return JsonResponse({"ready": False}, status=503)
    return JsonResponse({"ready": True})


def answer_probes(get_response: Handler) -> Handler:
    """Goes first: a probe asks by IP address, over plain HTTP and without a sign-in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        match = request.path_info.startswith("/health/") and is_valid_path(request.path_info)
        if not match:
            return get_response(request)
        response: HttpResponse = match.func(request)
        response["Cache-Control"] = "no-store"
        return response

    return middleware
