from dataclasses import dataclass
from itertools import count

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from accounts.models import Role, User
from accounts.names import username_stem
from accounts.passwords import easy_password
from accounts.throttle import forgive


@dataclass(frozen=True)
class SignInCard:
    """The only place where a password exists in the clear."""

    user: User
    password: str


def create_user(role: Role, first_name: str, last_name: str, password: str, username: str = "") -> User:
    user = User(role=role, first_name=first_name, last_name=last_name, password=make_password(password))
    while True:
        user.username = username or _free_username(first_name, last_name)
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            # A namesake who joined in the same instant has taken it.
            if username or not User.objects.filter(username=user.username).exists():
                raise
        else:
            return user


def create_pupil(first_name: str, last_name: str) -> SignInCard:
    password = easy_password()
    return SignInCard(create_user(Role.PUPIL, first_name, last_name, password), password)


def reset_password(user: User) -> SignInCard:
    """Also ends the user's sign-ins on every device."""
    password = easy_password()
    user.set_password(password)
    user.save(update_fields=["password"])
    forgive(user)
    return SignInCard(user, password)


def _free_username(first_name: str, last_name: str) -> str:
    stem = username_stem(first_name, last_name)
    taken = set(User.objects.filter(username__startswith=stem).values_list("username", flat=True))
    return next(name for n in count(1) if (name := stem if n == 1 else f"{stem}{n}") not in taken)
