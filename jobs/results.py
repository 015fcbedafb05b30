"""Results that name the model version behind them. Of one text's results, the newest is shown."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet


def add_result(results: Any, fields: dict[str, Any]) -> None:
    """`results` is one text's. After a rollback, a version that has scored it before takes another turn."""
    version = fields["model_version"]
    earlier = list(results.order_by("id").values_list("model_version", flat=True))
    if earlier[-1:] != [version]:
        results.create(**fields, turn=earlier.count(version))


def newest(results: QuerySet[Any], text: str) -> QuerySet[Any]:
    """Those that are shown. `text` is the field that points at what was scored."""
    newer: QuerySet[Any] = QuerySet(results.model).filter(**{text: OuterRef(text)}, pk__gt=OuterRef("pk"))
    return results.filter(~Exists(newer))
