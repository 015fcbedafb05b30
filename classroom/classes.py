"""Making classes, filling them and looking after them."""

import secrets
from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Role, User
from accounts.services import create_user
from classroom import assigning
from classroom.errors import Refused
from classroom.models import Assignment, Membership, Removal, SchoolClass
from documents import fold

# No look-alikes, and no vowels, so a code never spells a word.
JOIN_CODE_LETTERS = "BCDFGHJKMNPQRTVWXY346789"
JOIN_CODE_LENGTH = 7
RULES = """
    try_limit holds_feedback scale hint_kinds word_level time_limit notes_pastes rubric rubric_source
""".split()


def new_join_code() -> str:
    while True:
        code = "".join(secrets.choice(JOIN_CODE_LETTERS) for _ in range(JOIN_CODE_LENGTH))
        if not SchoolClass.objects.filter(join_code=code).exists():
            return code


def class_with_code(typed: str) -> SchoolClass | None:
    code = "".join(filter(str.isalnum, typed)).upper()
    return SchoolClass.objects.filter(join_code=code, deleted_at=None, archived_at=None).first()


@transaction.atomic
def create_class(teacher: User, name: str) -> SchoolClass:
    school_class = SchoolClass.objects.create(name=name, join_code=new_join_code())
    school_class.teachers.add(teacher)
    return school_class


def lock(school_class: SchoolClass) -> None:
    """Re-reads the class, and holds off other changes to it until the transaction ends."""
    school_class.refresh_from_db(from_queryset=SchoolClass.objects.select_for_update())


def require_current(school_class: SchoolClass) -> None:
    """An archived class is a record: it gives no hold on pupils who have gone on to other teachers."""
    if school_class.archived_at:
        raise Refused(f"{school_class} is archived, so its pupils cannot be changed from here.")


def rename_class(school_class: SchoolClass, name: str) -> None:
    school_class.name = name
    school_class.save(update_fields=["name"])


def set_joining(school_class: SchoolClass, *, is_open: bool) -> None:
    """Either way, the code that it had stops working."""
    school_class.join_code = new_join_code() if is_open else None
    school_class.save(update_fields=["join_code"])


def set_archived(school_class: SchoolClass, *, is_archived: bool) -> None:
    school_class.archived_at = timezone.now() if is_archived else None
    school_class.save(update_fields=["archived_at"])


@transaction.atomic
def remove_teacher(school_class: SchoolClass, teacher: User) -> None:
    lock(school_class)
    if not school_class.teachers.filter(is_active=True).exclude(pk=teacher.pk).exists():
        raise Refused("A class needs a teacher. Add another one first, or delete the class.")
    school_class.teachers.remove(teacher)


@transaction.atomic
def enrol(school_class: SchoolClass, *pupils: User) -> None:
    """A pupil who was removed comes back as they were."""
    ids, now = {pupil.pk for pupil in pupils}, timezone.now()
    removals = {one.pupil_id: one for one in school_class.removals.all() if one.pupil_id in ids}
    joined = {pk: removals[pk].joined_at if pk in removals else now for pk in sorted(ids)}
    members = [Membership(school_class=school_class, pupil_id=pk, joined_at=at) for pk, at in joined.items()]
    Membership.objects.bulk_create(members, ignore_conflicts=True)
    school_class.removals.filter(pupil__in=removals).delete()
    tell_apart(school_class.pupils.all())


def tell_apart(pupils: QuerySet[User]) -> None:
    """Classmates of one name are shown with their usernames."""
    namesake = Membership.objects.filter(
        school_class__memberships__pupil=OuterRef("pk"), pupil__sort_name=OuterRef("sort_name")
    ).exclude(pupil=OuterRef("pk"))
    User.objects.filter(pk__in=pupils.values("pk")).update(has_namesake=Exists(namesake))


def classmates(pupil: User) -> QuerySet[User]:
    """The pupil too."""
    return User.objects.filter(memberships__school_class__memberships__pupil=pupil)


@transaction.atomic
def join_as_new_pupil(school_class: SchoolClass, first_name: str, last_name: str, password: str) -> User:
    pupil = create_user(Role.PUPIL, first_name, last_name, password)
    enrol(school_class, pupil)
    return pupil


def namesakes(school_class: SchoolClass, first_name: str, last_name: str) -> list[User]:
    """The class's pupils with that name, also those who are in its bin."""
    removed = User.objects.filter(removals__school_class=school_class)
    name = fold(f"{first_name} {last_name}".strip())
    return [one for one in (*school_class.pupils.all(), *removed) if one.is_active and fold(one.name) == name]


@transaction.atomic
def join(school_class: SchoolClass, first_name: str, last_name: str, password: str) -> tuple[User, bool]:
    """The pupil, and whether they are new. The same name and password in one class is the same pupil."""
    lock(school_class)
    for pupil in namesakes(school_class, first_name, last_name):
        if pupil.check_password(password):
            enrol(school_class, pupil)
            return pupil, False
    return join_as_new_pupil(school_class, first_name, last_name, password), True


def rename_pupil(pupil: User, first_name: str, last_name: str) -> None:
    """The username stays, so the pupil's card still works."""
    pupil.first_name, pupil.last_name = first_name, last_name
    pupil.save(update_fields=["first_name", "last_name", "sort_name"])
    tell_apart(classmates(pupil))


@transaction.atomic
def remove_pupil(school_class: SchoolClass, pupil: User) -> None:
    for member in school_class.memberships.filter(pupil=pupil).select_for_update():
        kept = {"joined_at": member.joined_at, "deleted_at": timezone.now()}
        Removal.objects.update_or_create(school_class=school_class, pupil=pupil, defaults=kept)
        member.delete()


def rules_of(assignment: Assignment) -> dict[str, Any]:
    """What a copy keeps, besides its item and its times."""
    return {name: getattr(assignment, name) for name in RULES}


@transaction.atomic
def reuse_assignments(
    earlier: Sequence[Assignment], target: SchoolClass, first_day: date
) -> list[Assignment]:
    """They keep their spacing and their times on the school's clocks. Items already set are passed over."""
    lock(target)
    shift = first_day - timezone.localdate(min(one.opens_at for one in earlier))
    present = set(target.assignments.filter(deleted_at=None).values_list("item", flat=True))
    return [
        assigning.assign(
            one.item,
            target,
            opens_at=timezone.localtime(one.opens_at) + shift,
            due_at=one.due_at and timezone.localtime(one.due_at) + shift,
            **rules_of(one),
        )
        for one in earlier
        if one.item_id not in present
    ]
