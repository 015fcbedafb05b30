from typing import Any, NoReturn

from django.db import models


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
