"""What submissions and attempts share: whose work it is, idempotency, and a result to poll."""

import json
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.db import transaction
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.links import hash_token
from api.fields import Id, Sendable, Text, read
from api.models import Receipt
from classroom.errors import Refused
from classroom.models import Work
from classroom.views.lookups import get_assignment, get_standing
from classroom.work import on_pupils_behalf, open_work
from jobs.queue import has_failed

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Any unique text. Sending it again with the same body creates nothing new.",
)


class ForWork(Sendable):
    assignment = Id()
    pupil = Id(required=False, help_text="A teacher names the pupil; a pupil leaves it out.")


class SentText(ForWork):
    text = Text(allow_blank=True)


class WorkFilter(serializers.Serializer):
    assignment = Id(required=False)
    pupil = Id(required=False)


class ResultState(serializers.Serializer):
    state = serializers.ChoiceField(
        ["waiting", "done", "failed", "held"], help_text="The other fields come only with `done`."
    )


def work_for(request: Request, sent: dict[str, Any], kind: str | None) -> Work:
    assignment = get_assignment(request, sent["assignment"], kind)
    if request.user.is_pupil:
        if sent.get("pupil", request.user.pk) != request.user.pk:
            raise PermissionDenied("A pupil can send only their own work.")
        return open_work(assignment, request.user)
    if "pupil" not in sent:
        raise ValidationError({"pupil": ["Say whose work this is."]})
    return open_work(assignment, get_standing(request, assignment.pk, sent["pupil"]).pupil)


def acting_for(request: Request, work: Work) -> AbstractContextManager[None]:
    return nullcontext() if request.user.is_pupil else on_pupils_behalf(work)


def work_filter(request: Request, prefix: str = "work__") -> dict[str, int]:
    return {prefix + name: value for name, value in read(WorkFilter, request.query_params.dict()).items()}


@transaction.atomic
def create_once(request: Request, sent: dict[str, Any], create: Callable[[], int]) -> int:
    """The id that `create` gave for this request's idempotency key, the first time that it succeeded."""
    key = request.headers.get(IDEMPOTENCY_KEY.name)
    if not key:
        return create()
    request_hash = hash_token(json.dumps([request.path, sent], sort_keys=True))
    # A second request with the key waits here, on the unique constraint, until the first has committed.
    receipt, _ = Receipt.objects.get_or_create(
        user=request.user, key_hash=hash_token(key), defaults={"request_hash": request_hash}
    )
    if receipt.request_hash != request_hash:
        raise Refused("This Idempotency-Key was used for a different request.")
    if receipt.created_id is None:
        receipt.created_id = create()
        receipt.save()
    return receipt.created_id


def accepted(body: dict[str, Any]) -> Response:
    return Response(body, status=202, headers={"Location": body["result_url"]})


def is_held(request: Request, work: Work) -> bool:
    return request.user.is_pupil and not work.shows_feedback


def not_ready(job_kind: str, target_id: int) -> Response:
    if has_failed(job_kind, target_id):
        return Response({"state": "failed"})
    return Response({"state": "waiting"}, status=202, headers={"Retry-After": "1"})
