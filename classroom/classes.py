"""Making classes and filling them."""

import secrets
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.db import transaction

from accounts.fields import one_line
from accounts.models import Role, User
from accounts.services import SignInCard, create_pupil, create_user
from classroom.models import Membership, SchoolClass
from scoring.text.words import fold

# No look-alikes, and no vowels, so a code never spells a word.
JOIN_CODE_LETTERS = "BCDFGHJKMNPQRTVWXY346789"
JOIN_CODE_LENGTH = 7


@dataclass(frozen=True)
class PupilName:
    first_name: str
    last_name: str

    @classmethod
    def parse(cls, line: str) -> "PupilName":
        """Reads "Zoë O'Brien" or "O'Brien, Zoë"."""
        last, comma, first = one_line(line).strip(", ").partition(",")
        if not comma:
            first, _, last = last.partition(" ")
        return cls(first.strip(), last.strip())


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


def enrol(school_class: SchoolClass, pupil: User) -> None:
    Membership.objects.get_or_create(school_class=school_class, pupil=pupil)


def add_pupils(school_class: SchoolClass, names: Iterable[PupilName]) -> list[SignInCard]:
    """Adds those not yet in the class. A name that is listed twice is two pupils."""
    present = Counter(fold(pupil.name) for pupil in school_class.pupils.all())
    cards = []
    for name in names:
        key = fold(f"{name.first_name} {name.last_name}")
        present[key] -= 1
        if present[key] < 0:
            with transaction.atomic():
                cards.append(create_pupil(name.first_name, name.last_name))
                enrol(school_class, cards[-1].user)
    return cards


@transaction.atomic
def join_as_new_pupil(school_class: SchoolClass, first_name: str, last_name: str, password: str) -> User:
    pupil = create_user(Role.PUPIL, first_name, last_name, password)
    enrol(school_class, pupil)
    return pupil
