"""One-time links, which stand in for email."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import OneTimeLink, Role, User
from accounts.services import create_user

LINK_LIFETIME = timedelta(days=7)


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def invite(role: Role) -> str:
    """The path of a new link."""
    token = secrets.token_urlsafe(24)
    OneTimeLink.objects.create(
        token_hash=hash_token(token), role=role, expires_at=timezone.now() + LINK_LIFETIME
    )
    return reverse("welcome", args=[token])


def first_admin_link() -> str | None:
    """While the site has no admin, a link that replaces the one from the last start."""
    if User.objects.filter(role=Role.ADMIN).exists():
        return None
    OneTimeLink.objects.filter(role=Role.ADMIN).delete()
    return invite(Role.ADMIN)


def find_link(token: str) -> OneTimeLink | None:
    return OneTimeLink.objects.filter(token_hash=hash_token(token), expires_at__gt=timezone.now()).first()


@transaction.atomic
def accept_link(
    link: OneTimeLink, first_name: str, last_name: str, username: str, password: str
) -> User | None:
    """None if another request used the link first."""
    used, _ = OneTimeLink.objects.filter(pk=link.pk).delete()
    return create_user(Role(link.role), first_name, last_name, password, username) if used else None
