from django.db.models import QuerySet

from accounts.models import User
from classroom.models import SchoolClass
from dashboard.models import AuditEntry

Act = AuditEntry.Act


def record(
    act: Act,
    actor: User | None,
    subject: User | None = None,
    school_class: SchoolClass | None = None,
    detail: str = "",
) -> None:
    """Call it in the act's own transaction. `actor` is None for a command."""
    number = subject.pk if subject else None
    AuditEntry.objects.create(
        act=act, actor=actor, subject=subject, subject_number=number, school_class=school_class, detail=detail
    )


def entries() -> QuerySet[AuditEntry]:
    return AuditEntry.objects.select_related("actor", "subject", "school_class")
