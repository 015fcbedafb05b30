"""Sign-in cards. A password is made when its card is, since it can never be shown again."""

from collections.abc import Sequence

from django.contrib.auth.hashers import make_password
from django.db.models import QuerySet

from accounts.bulk import NO_PASSWORD
from accounts.models import User
from accounts.passwords import easy_password
from accounts.services import SignInCard, reset_password
from accounts.throttle import forgive
from classroom.classes import require_current
from classroom.models import SchoolClass

CARDS_AT_ONCE = 60  # about three seconds of hashing


def awaiting_cards(school_class: SchoolClass) -> QuerySet[User]:
    return school_class.pupils.filter(password=NO_PASSWORD)


def fresh_passwords(pupil_count: int) -> list[tuple[str, str]]:
    """For one page of cards, each with its hash. A form gets them before it writes, so that nobody waits."""
    passwords = [easy_password() for _ in range(min(pupil_count, CARDS_AT_ONCE))]
    return [(password, make_password(password)) for password in passwords]


def make_cards(school_class: SchoolClass, passwords: Sequence[tuple[str, str]] = ()) -> list[SignInCard]:
    """For the next pupils who have no password."""
    require_current(school_class)
    pupils = list(awaiting_cards(school_class)[:CARDS_AT_ONCE])
    enough = [*passwords, *fresh_passwords(len(pupils) - len(passwords))]
    cards = []
    for pupil, (password, hashed) in zip(pupils, enough, strict=False):
        # Conditional, so that a card which a co-teacher has just printed stays right.
        if User.objects.filter(pk=pupil.pk, password=NO_PASSWORD).update(password=hashed):
            forgive(pupil)
            cards.append(SignInCard(pupil, password))
    return cards


def replace_card(school_class: SchoolClass, pupil: User) -> SignInCard:
    require_current(school_class)
    return reset_password(pupil)


def withdraw_cards(school_class: SchoolClass) -> None:
    """Ends every pupil's password and sign-ins."""
    require_current(school_class)
    school_class.pupils.update(password=NO_PASSWORD)
