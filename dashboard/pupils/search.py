import unicodedata

from accounts.models import User
from accounts.names import spelt_plainly
from classroom import access

MOST_SHOWN = 30


def plain(text: str) -> str:
    """Without capitals and accents, which SQLite cannot overlook by itself."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(sign for sign in letters if not unicodedata.combining(sign))


def find_pupils(admin: User, typed: str) -> tuple[list[User], int]:
    """The first of those whose name or username has every typed word, and how many there are."""
    words, pupils = spelt_plainly(typed).split() or typed.split(), access.all_pupils(admin)
    found = [
        pk
        for pk, *names in pupils.values_list("pk", "first_name", "last_name", "username")
        for name in [spelt_plainly(" ".join(names))]
        if all(word in name for word in words)
    ]
    return list(pupils.filter(pk__in=found[:MOST_SHOWN]).prefetch_related("classes")), len(found)
