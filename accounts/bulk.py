"""Many pupils' accounts at once. Hashing a password is the slow part, so they start without one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import IntegrityError, transaction

from accounts.models import Role, User
from accounts.names import username_stem

NO_PASSWORD = UNUSABLE_PASSWORD_PREFIX
TRIES = 5


def create_pupils(names: Sequence[tuple[str, str]], tries: int = TRIES) -> list[User]:
    taken = set(User.objects.values_list("username", flat=True))
    numbers: dict[str, count[int]] = defaultdict(lambda: count(2))
    pupils = []
    for first, last in names:
        username = stem = username_stem(first, last)
        while username in taken:
            username = f"{stem}{next(numbers[stem])}"
        taken.add(username)
        pupils.append(
            User(role=Role.PUPIL, username=username, first_name=first, last_name=last, password=NO_PASSWORD)
        )
    try:
        with transaction.atomic():
            return User.objects.bulk_create(pupils)
    except IntegrityError:  # a namesake who joined in the same instant has taken a username
        if tries == 1:
            raise
        return create_pupils(names, tries - 1)
