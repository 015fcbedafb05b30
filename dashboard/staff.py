"""What an admin does for teachers and for the school. Each act goes into the audit log."""

from django.db import transaction

from accounts import links
from accounts.models import OneTimeLink, Role, School, User
from accounts.school import THE_SCHOOL
from classroom import classes
from classroom.errors import Refused
from classroom.models import SchoolClass
from dashboard import audit, sessions
from dashboard.audit import Act


@transaction.atomic
def invite(admin: User, role: Role) -> str:
    audit.record(Act.INVITE_ADMIN if role == Role.ADMIN else Act.INVITE_TEACHER, admin)
    return links.invite(role, admin)


@transaction.atomic
def cancel_invitations(admin: User) -> None:
    audit.record(Act.CANCEL_INVITATIONS, admin)
    links.open_invitations().delete()


@transaction.atomic
def withdraw_link(admin: User, link: OneTimeLink) -> None:
    audit.record(Act.CANCEL_INVITATIONS, admin, detail=f"(only one {link})")
    link.delete()


@transaction.atomic
def reset_link(admin: User | None, person: User) -> str:
    if person.is_pupil:
        raise Refused("That is a pupil. Their teacher gives them a new password on the class's Pupils page.")
    if not person.is_active:
        raise Refused(f"{person} is deactivated. An admin must reactivate them first.")
    audit.record(Act.RESET, admin, person)
    return links.reset_link(person, admin)


@transaction.atomic
def deactivate(admin: User, person: User) -> None:
    """Their classes, prompts and comments stay."""
    # Locked, or two admins could deactivate each other in the same instant.
    admins = User.objects.filter(role=Role.ADMIN, is_active=True).order_by("pk").select_for_update()
    if list(admins) == [person]:
        raise Refused("The school needs an admin. Invite another one first.")
    if User.objects.filter(pk=person.pk, is_active=True).update(is_active=False):
        _end_access(person)
        audit.record(Act.DEACTIVATE, admin, person)


@transaction.atomic
def reactivate(admin: User, person: User) -> None:
    if User.objects.filter(pk=person.pk, is_active=False).update(is_active=True):
        _end_access(person)  # anything that outlived the deactivation must not come back to life
        audit.record(Act.REACTIVATE, admin, person)


def _end_access(person: User) -> None:
    links.end_links(person)
    person.api_tokens.all().delete()
    sessions.sign_out_everywhere(person)


@transaction.atomic
def hand_over(admin: User, school_class: SchoolClass, teacher: User, *, keeps_others: bool = False) -> None:
    if not (teacher.can_teach and teacher.is_active):
        raise Refused("Choose a teacher who can sign in.")
    classes.lock(school_class)
    if not keeps_others:
        school_class.teachers.clear()
    school_class.teachers.add(teacher)
    audit.record(Act.HAND_OVER, admin, teacher, school_class)


@transaction.atomic
def change_school(admin: User, name: str, time_zone: str, **settings: object) -> None:
    School.objects.update_or_create(
        pk=THE_SCHOOL, defaults={"name": name, "time_zone": time_zone, **settings}
    )
    audit.record(Act.CHANGE_SCHOOL, admin)
