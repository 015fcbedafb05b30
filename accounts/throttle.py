"""Slows guessing down without locking out the innocent.

A class shares one address, and a classmate may keep trying a child's name, so neither an address nor
a name is ever locked as a whole. Wrong guesses count against the browser that made them, and against
its group: browsers where the same person last signed in, or all that nobody has signed in on.
"""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import Guess, User

WINDOW = timedelta(minutes=5)
GUESSES_A_BROWSER = 8
PASSWORD_GUESSES_A_GROUP = 24  # above a browser's, so one classmate at one laptop cannot reach it
CODE_GUESSES_A_GROUP = 240  # a class of thirty may all mistype
TOO_MANY = "That was a lot of tries. Wait five minutes, or ask your teacher."

COOKIE = "draftlight_browser"
COOKIE_AGE = timedelta(days=365)
REMEMBERED_USERS = 60


@dataclass(frozen=True)
class Browser:
    id: str
    user_ids: tuple[str, ...]  # who has signed in here, the latest first

    @classmethod
    def of(cls, request: HttpRequest) -> "Browser":
        browser_id, *user_ids = (request.get_signed_cookie(COOKIE, None) or secrets.token_hex(8)).split(".")
        return cls(browser_id, tuple(user_ids))

    def remember(self, response: HttpResponse, user: User | None = None) -> HttpResponse:
        user_ids = list(dict.fromkeys([str(user.pk), *self.user_ids] if user else self.user_ids))
        value = ".".join([self.id, *user_ids[:REMEMBERED_USERS]])
        secure = settings.SESSION_COOKIE_SECURE
        response.set_signed_cookie(
            COOKIE, value, max_age=COOKIE_AGE, secure=secure, httponly=True, samesite="Lax"
        )
        return response


def guess_password(browser: Browser, username: str) -> Guess | None:
    """Records a guess, or returns None if it must wait. Delete the guess if it proves right."""
    owner = str(User.objects.filter(username=username.lower()).values_list("pk", flat=True).first())
    group = owner if owner in browser.user_ids else "".join(browser.user_ids[:1])
    return _guess(_subject("user", username.lower()), browser, group, PASSWORD_GUESSES_A_GROUP)


def guess_join_code(browser: Browser, address: str) -> Guess | None:
    return _guess(_subject("join", address), browser, "".join(browser.user_ids[:1]), CODE_GUESSES_A_GROUP)


def forgive(user: User) -> None:
    Guess.objects.filter(subject=_subject("user", user.username)).delete()


def _subject(kind: str, value: str) -> str:
    return hashlib.sha256(f"{kind}:{value}".encode()).hexdigest()  # a password may be typed as a name


def _guess(subject: str, browser: Browser, group: str, group_limit: int) -> Guess | None:
    Guess.objects.filter(created_at__lt=timezone.now() - WINDOW).delete()
    # Recorded before counting, so that guesses sent together cannot all slip through.
    guess = Guess.objects.create(subject=subject, browser=browser.id, group=group)
    so_far = Guess.objects.filter(subject=subject, pk__lte=guess.pk)
    if (
        so_far.filter(browser=browser.id).count() > GUESSES_A_BROWSER
        or so_far.filter(group=group).count() > group_limit
    ):
        guess.delete()
        return None
    return guess
