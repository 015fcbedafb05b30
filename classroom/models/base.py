from typing import Any, NoReturn

from django.db import models
from django.utils import timezone

MAX_TITLE_CHARS = 120


class ImmutableError(TypeError):
    pass


class ImmutableQuerySet(models.QuerySet[Any]):
    def update(self, **values: Any) -> NoReturn:
        raise ImmutableError(f"A {self.model.__name__} never changes; add a new one.")


class ImmutableModel(models.Model):
    """A row that can be added or erased, but never changed."""

    objects = ImmutableQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise ImmutableError(f"A {type(self).__name__} never changes; add a new one.")
        super().save(*args, **kwargs)


class Recoverable(models.Model):
    """Something that a teacher can delete. It is only hidden until the bin is emptied."""

    deleted_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        abstract = True

    def move_to_bin(self) -> None:
        self.deleted_at = timezone.now()
        self.save(update_fields=["deleted_at"])

    def recover(self) -> None:
        self.deleted_at = None
        self.save(update_fields=["deleted_at"])
