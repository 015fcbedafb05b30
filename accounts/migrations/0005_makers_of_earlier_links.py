"""Earlier links did not name their maker, but the audit log has an entry from the moment before each."""

from datetime import timedelta
from typing import Any

from django.db import migrations

INVITATION_LIFETIME, RESET_LIFETIME = timedelta(days=7), timedelta(days=1)
SAME_MOMENT = timedelta(seconds=5)


def name_makers(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("dashboard", "AuditEntry").objects.order_by("created_at")
    for link in apps.get_model("accounts", "OneTimeLink").objects.all():
        made_at = link.expires_at - (RESET_LIFETIME if link.user_id else INVITATION_LIFETIME)
        entry = entries.filter(
            act="reset" if link.user_id else f"invite_{link.role}",
            subject=link.user_id,
            created_at__range=(made_at - SAME_MOMENT, made_at),
        ).last()
        if entry is None or entry.actor_id is None:
            continue
        if entries.filter(act="deactivate", subject=entry.actor_id, created_at__gte=made_at).exists():
            link.delete()
        else:
            link.made_by_id = entry.actor_id
            link.save(update_fields=["made_by"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_receipts_and_link_makers"), ("dashboard", "0002_adaptations")]

    operations = [migrations.RunPython(name_makers, migrations.RunPython.noop)]
