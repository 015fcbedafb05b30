"""One-time links, which stand in for email."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import OneTimeLink, Role, User
from accounts.services import create_user
from accounts.throttle import forgive

LINK_LIFETIME = timedelta(days=7)
RESET_LIFETIME = timedelta(days=1)  # shorter, since it opens an account that has pupils' work


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def invite(role: Role, made_by: User | None = None) -> str:
    """The path of a new link."""
    return _new_link(role, LINK_LIFETIME, made_by)


def open_links() -> QuerySet[OneTimeLink]:
    live = OneTimeLink.objects.filter(expires_at__gt=timezone.now())
    return live.exclude(user__is_active=False).exclude(made_by__is_active=False)


def open_invitations() -> QuerySet[OneTimeLink]:
    return open_links().filter(user=None)


@transaction.atomic
def reset_link(user: User, made_by: User | None = None) -> str:
    """Replaces the user's earlier link. Their password works until this one is used."""
    cancel_reset(user)
    forgive(user)
    return _new_link(Role(user.role), RESET_LIFETIME, made_by, user)


def cancel_reset(user: User) -> None:
    OneTimeLink.objects.filter(user=user).delete()


def end_links(person: User) -> None:
    """Those for the person, and those that they made for others."""
    OneTimeLink.objects.filter(Q(user=person) | Q(made_by=person)).delete()


def _new_link(role: Role, lifetime: timedelta, made_by: User | None, user: User | None = None) -> str:
    token = secrets.token_urlsafe(24)
    OneTimeLink.objects.create(
        token_hash=hash_token(token),
        role=role,
        user=user,
        made_by=made_by,
        expires_at=timezone.now() + lifetime,
    )
    return reverse("welcome", args=[token])


def first_admin_link() -> str | None:
    """While the site has no admin, a link that replaces the one from the last start."""
    if User.objects.filter(role=Role.ADMIN).exists():
        return None
    OneTimeLink.objects.filter(role=Role.ADMIN).delete()
    return invite(Role.ADMIN)


def find_link(token: str) -> OneTimeLink | None:
    return open_links().filter(token_hash=hash_token(token)).select_related("user").first()


@transaction.atomic
def accept_reset(link: OneTimeLink, password: str) -> User | None:
    """Also ends the user's sign-ins on every device. None if another request used the link first."""
    used, _ = OneTimeLink.objects.filter(pk=link.pk).delete()
    if not (used and link.user):
        return None
    link.user.set_password(password)
    link.user.save(update_fields=["password"])
    forgive(link.user)
    return link.user


@transaction.atomic
def accept_link(
    link: OneTimeLink, first_name: str, last_name: str, username: str, password: str
) -> User | None:
    """None if another request used the link first."""
    used, _ = OneTimeLink.objects.filter(pk=link.pk).delete()
    return create_user(Role(link.role), first_name, last_name, password, username) if used else None
