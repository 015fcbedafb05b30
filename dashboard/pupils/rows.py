"""A pupil's rows, found by following the models' relations, so that a new table is never missed."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from operator import or_

from django.db import models
from django.db.models import Q, QuerySet

from accounts.models import User

Model = type[models.Model]


def rows_about(pupil: User) -> dict[Model, QuerySet[models.Model]]:
    """By model: the account, whatever is deleted with it, and whatever points at either."""
    found: defaultdict[Model, list[Q]] = defaultdict(list)
    for model, condition in _follow(User, Q(pk=pupil.pk), ()):
        found[model].append(condition)
    return {model: QuerySet(model).filter(reduce(or_, ways)).order_by("pk") for model, ways in found.items()}


def _follow(model: Model, condition: Q, path: tuple[Model, ...]) -> Iterator[tuple[Model, Q]]:
    yield model, condition
    if model in path:
        return
    for relation in model._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel):
            field = relation.field
            pointing = Q(**{f"{field.name}__in": QuerySet(model).filter(condition)})
            if relation.on_delete is models.CASCADE:
                yield from _follow(field.model, pointing, (*path, model))
            else:
                yield field.model, pointing
