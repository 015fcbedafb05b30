"""The kinds of job. An app registers its own when it is ready."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

# A job that can take long calls it every few tens of milliseconds: others may then run inside the call.
ReportProgress = Callable[[float], None]
Save = Callable[[], object]


@dataclass(frozen=True)
class JobKind:
    name: str
    # Does the slow work, outside any transaction, and returns the step that stores its result.
    run: Callable[[int, ReportProgress], Save]
    warm_up: Callable[[], object] | None = None  # loads models when a worker process starts
    # The rows that a request locks before it touches this job. The worker keeps that order, or they deadlock.
    locked_first: Callable[[int], QuerySet[Any]] | None = None


KINDS: dict[str, JobKind] = {}


def register(kind: JobKind) -> None:
    KINDS[kind.name] = kind
