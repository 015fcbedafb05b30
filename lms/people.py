"""Accounts for the people of an LMS. They are known by issuer and subject, never by name or address."""

from typing import Any, cast

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Role, User
from accounts.services import create_user
from classroom import classes
from lms.errors import BadLaunch
from lms.messages import Person
from lms.models import Identity, Platform

NO_PASSWORD = cast(str, None)  # Django stores it as one that nothing matches
NAMELESS = {Role.TEACHER.value: "Teacher", Role.PUPIL.value: "Pupil"}


def _identities(platform: Platform, person: Person) -> QuerySet[Identity]:
    return Identity.objects.filter(issuer=platform.issuer, subject=person.subject).select_related("user")


def lock(platform: Platform) -> None:
    """A class clicks at once, and must not make one course or one person twice."""
    list(Platform.objects.filter(issuer=platform.issuer).order_by("pk").select_for_update())


def is_barred(platform: Platform, person: Person) -> bool:
    return any(not one.user.is_active or one.user.role != one.role for one in _identities(platform, person))


def require_allowed(platform: Platform, person: Person) -> None:
    if is_barred(platform, person):
        raise BadLaunch("Your account is switched off", "Ask the person who looks after Draftlight.")


def is_new_teacher(platform: Platform, person: Person) -> bool:
    """Also one for whom a roster has made an account that they have not used."""
    used = _identities(platform, person).filter(role=Role.TEACHER, user__last_login__isnull=False)
    return person.role == Role.TEACHER and not used.exists()


def identity_of(platform: Platform, person: Person) -> Identity:
    """Call it under `lock`."""
    identity = _identities(platform, person).filter(role=person.role).first()
    if identity is None:
        first_name = person.first_name or NAMELESS[person.role]
        user = create_user(Role(person.role), first_name, person.last_name, NO_PASSWORD)
        known_as = {"issuer": platform.issuer, "subject": person.subject, "role": person.role}
        return Identity.objects.create(user=user, name=person.name, **known_as)
    # A launch may give the name in one piece and the roster in two, so only the whole is compared.
    if person.name and person.name != identity.name:
        classes.rename_pupil(identity.user, person.first_name, person.last_name)
        identity.name = person.name
        identity.save(update_fields=["name"])
    return identity


@transaction.atomic
def join_to(teacher: User, platform: Platform, person: Person) -> None:
    """For a teacher who has just given the password of an account that they had before."""
    lock(platform)
    if teacher.role != Role.TEACHER or not is_new_teacher(platform, person):
        raise BadLaunch("That account cannot be joined", "Only a teacher's can, on their first visit.")
    unused = _identities(platform, person).filter(role=Role.TEACHER).first()
    known_as: dict[str, Any] = {"issuer": platform.issuer, "subject": person.subject, "role": Role.TEACHER}
    Identity.objects.update_or_create(**known_as, defaults={"user": teacher, "name": person.name})
    if unused and unused.user != teacher:
        teacher.classes_taught.add(*unused.user.classes_taught.all())
        unused.user.library_items.update(owner=teacher)
        unused.user.delete()
