"""Everyone's API tokens, as the admin sees and revokes them."""

from datetime import datetime
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from dashboard import audit

AS_IT_WAS = "as it was"  # in the log, of a restore that did not end again what had been ended since


def all_tokens() -> QuerySet[Any]:
    token = apps.get_model("api", "Token")  # `api` stands beside this package, not below it
    return QuerySet(token).select_related("user").order_by("user", "pk")


@transaction.atomic
def revoke(admin: User, token_ids: list[int]) -> int:
    """Counts those that were not revoked already."""
    found = list(all_tokens().filter(pk__in=token_ids).select_for_update(of=["self"]))
    for token in found:
        audit.record(audit.Act.REVOKE_TOKEN, admin, token.user)
        token.delete()
    return len(found)


def doubtful_before() -> datetime | None:
    """A token that is older may have been revoked, and brought back by a restore."""
    restore = audit.entries().filter(act=audit.Act.RESTORE, detail=AS_IT_WAS).first()
    return restore.created_at if restore else None
