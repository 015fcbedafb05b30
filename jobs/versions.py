"""Which model serves each purpose: adding a version, activating it and rolling back."""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from jobs import version_files
from jobs.models import ModelVersion
from scoring import ModelUnavailable

ABANDONED_AFTER = timedelta(days=1)


def stored_versions() -> QuerySet[ModelVersion]:
    return ModelVersion.objects.filter(is_stored=True)


def active_versions() -> QuerySet[ModelVersion]:
    """Each has a `name` and `get_purpose_display()`. A purpose on its shipped model has no row."""
    return stored_versions().filter(is_active=True)


def active_version(purpose: str) -> ModelVersion | None:
    return active_versions().filter(purpose=purpose).first()


def add_version(purpose: str, name: str, kind: str, paths: list[Path], base: str = "") -> ModelVersion:
    """A name stands for its content, so adding it again changes nothing, or mends a damaged copy."""
    fields = {"purpose": purpose, "kind": kind, "base": base}
    version, _ = ModelVersion.objects.get_or_create(name=name, defaults=fields)
    if version.is_stored:
        with suppress(ModelUnavailable):
            version_files.verify(version)
            return version
    _change(version, is_stored=False, is_active=False, created_at=timezone.now())
    version.files.all().delete()
    version_files.store(version, paths)
    _change(version, is_stored=True, problem="")
    return version


def check(version: ModelVersion) -> None:
    """Reads every byte, so call it outside any transaction. Raises `ModelUnavailable`."""
    try:
        version_files.verify(version)
    except ModelUnavailable as error:
        _change(version, problem=str(error))
        raise


def activate(purpose: str, version: ModelVersion | None, *, is_rollback: bool = False) -> None:
    """Workers use it from their next job. None is the shipped model; `check` any other first."""
    try:
        with transaction.atomic():
            current = active_version(purpose)
            if current == version:
                return
            active_versions().filter(purpose=purpose).update(is_active=False)
            if version:
                way_back = {} if is_rollback else {"replaced": current}
                _change(version, is_active=True, activated_at=timezone.now(), problem="", **way_back)
    except IntegrityError as error:
        raise ModelUnavailable("Someone else changed the model at the same moment.") from error


@transaction.atomic
def withdraw(version: ModelVersion, problem: str) -> None:
    """Takes a version that cannot be loaded out of use, in favour of the one that it replaced."""
    was_active = active_versions().filter(pk=version.pk).update(is_active=False, problem=problem)
    if was_active and (earlier := stored_versions().filter(pk=version.replaced_id or 0, problem="").first()):
        activate(version.purpose, earlier, is_rollback=True)


def clear_abandoned() -> None:
    """Those whose writing was cut short."""
    ModelVersion.objects.filter(is_stored=False, created_at__lt=timezone.now() - ABANDONED_AFTER).delete()


def _change(version: ModelVersion, **values: object) -> None:
    ModelVersion.objects.filter(pk=version.pk).update(**values)
    for name, value in values.items():
        setattr(version, name, value)
