"""A backup knows nothing of access that was ended after it. The database that it replaces does."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import Error, transaction
from django.db.models import Max, QuerySet

from accounts import links
from accounts.models import Role, User
from classroom.models import SchoolClass
from dashboard import audit, tokens
from dashboard.backup import tables
from dashboard.models import AuditEntry, Backup
from dashboard.pupils.erasing import erase_pupil
from jobs.models import Heartbeat

Identity = tuple[int, datetime]  # id and time of creation, since another school has the same ids
Teaching = SchoolClass.teachers.through
SIGNS_OF_LIFE = {AuditEntry: "created_at", Backup: "made_at", Heartbeat: "seen_at", User: "last_login"}
MOST_NAMES = 30  # in a line


@dataclass(frozen=True)
class Present:
    """Who could get in, just before the restore."""

    passwords: dict[Identity, str]
    deactivated: set[Identity]
    erased: set[int]
    token_hashes: set[str]
    join_codes: dict[Identity, str | None]
    teaching: set[tuple[int, int]]  # class and teacher
    last_user_id: int


def read_present(backup_made_at: datetime) -> Present | None:
    """None if this database is empty, unreadable, or unused since before the backup, like a spare."""
    try:
        with transaction.atomic():
            signs = (QuerySet(model).aggregate(at=Max(name))["at"] for model, name in SIGNS_OF_LIFE.items())
            if not any(at and at > backup_made_at for at in signs):
                return None
            erasures = AuditEntry.objects.filter(act=audit.Act.ERASE).exclude(subject_number=None)
            return Present(
                passwords=_by_identity(User.objects.all(), "password"),
                deactivated=set(_by_identity(User.objects.filter(is_active=False), "is_active")),
                erased={number for (number,) in erasures.values_list("subject_number") if number},
                token_hashes=set(tokens.all_tokens().values_list("token_hash", flat=True)),
                join_codes=_by_identity(SchoolClass.objects.all(), "join_code"),
                teaching=set(Teaching.objects.values_list("schoolclass", "user")),
                last_user_id=tables.last_id(User._meta.db_table),
            )
    except Error:
        return None


def _by_identity(rows: QuerySet[Any], field: str) -> dict[Identity, Any]:
    return {(pk, created_at): value for pk, created_at, value in rows.values_list("pk", "created_at", field)}


def is_this_school(present: Present) -> bool:
    """Call it once the backup is in."""
    return not present.passwords.keys().isdisjoint(_by_identity(User.objects.all(), "role"))


def end_again(present: Present) -> list[str]:
    """Returns what to tell the admin."""
    # An id in the log must never come to mean someone else.
    tables.set_last_id(
        User._meta.db_table, "id", max(present.last_user_id, tables.last_id(User._meta.db_table))
    )
    return [
        *_erase(present),
        *_line("Still deactivated", _deactivate(present)),
        *_line("Tokens that stay revoked", _revoke(present)),
        *_line("These keep their newer password", _keep_passwords(present)),
        *_line("These classes keep their newer join code, or stay closed", _keep_join_codes(present)),
        *_line("Check these teachers, who have a class again that they had left", _teaching_again(present)),
        *_line("Check these staff, whom the replaced data did not have", _staff_again(present)),
        *_invite_admin(),
    ]


def what_works_again() -> list[str]:
    """For a restore that cannot tell what was ended since."""
    staff = User.objects.exclude(role=Role.PUPIL).filter(is_active=True)
    working = tokens.all_tokens().filter(user__is_active=True)
    return [
        "Accounts, passwords, join codes and tokens are as they were in the backup.",
        "End again any that were ended after it, and erase again any pupil who was erased after it.",
        *_line("Staff who can sign in", (person.username for person in staff)),
        *_line("Tokens that work (Admin, Tokens)", (f"{token} ({token.user.username})" for token in working)),
    ]


def _line(heading: str, names: Iterable[object]) -> list[str]:
    listed = [str(name) for name in names]
    more = f", and {len(listed) - MOST_NAMES:,} more" if listed[MOST_NAMES:] else ""
    return [f"{heading}: {', '.join(listed[:MOST_NAMES])}{more}."] if listed else []


def _erase(present: Present) -> list[str]:
    pupils = list(User.objects.filter(pk__in=present.erased, role=Role.PUPIL))
    numbers = [f"no. {pupil.pk}" for pupil in pupils]
    for pupil in pupils:
        erase_pupil(None, pupil)
    logged = AuditEntry.objects.filter(act=audit.Act.ERASE).values_list("subject_number", flat=True)
    for number in sorted(present.erased - set(logged)):  # a later backup may hold them
        AuditEntry.objects.create(act=audit.Act.ERASE, subject_number=number)
    return _line("Pupils who are erased again", numbers)


def _deactivate(present: Present) -> Iterator[str]:
    for user in User.objects.filter(is_active=True):
        if (user.pk, user.created_at) in present.deactivated:
            User.objects.filter(pk=user.pk).update(is_active=False)
            audit.record(audit.Act.DEACTIVATE, None, user)
            yield user.username


def _revoke(present: Present) -> Iterator[str]:
    for token in tokens.all_tokens():
        if token.token_hash not in present.token_hashes:
            yield f"{token} ({token.user.username})"
            token.delete()


def _keep_passwords(present: Present) -> Iterator[str]:
    for user in User.objects.all():
        if (newer := present.passwords.get((user.pk, user.created_at), user.password)) != user.password:
            User.objects.filter(pk=user.pk).update(password=newer)
            yield user.username


def _keep_join_codes(present: Present) -> Iterator[SchoolClass]:
    for one in SchoolClass.objects.exclude(join_code=None):
        if (newer := present.join_codes.get((one.pk, one.created_at))) != one.join_code:
            is_free = not SchoolClass.objects.filter(join_code=newer).exists()
            SchoolClass.objects.filter(pk=one.pk).update(join_code=newer if is_free else None)
            yield one


def _teaching_again(present: Present) -> Iterator[str]:
    for one in SchoolClass.objects.prefetch_related("teachers"):
        for teacher in one.teachers.all():
            if teacher.is_active and (one.pk, teacher.pk) not in present.teaching:
                yield f"{teacher.username} ({one})"


def _staff_again(present: Present) -> list[str]:
    staff = User.objects.exclude(role=Role.PUPIL).filter(is_active=True)
    return [user.username for user in staff if (user.pk, user.created_at) not in present.passwords]


def _invite_admin() -> list[str]:
    """The backup's admins may all have been deactivated by one whom it does not know."""
    admins = User.objects.filter(role=Role.ADMIN)
    if admins.filter(is_active=True).exists() or not admins.exists():
        return []
    return [f"No admin can sign in. Start the site, and make one at {links.invite(Role.ADMIN)}"]
