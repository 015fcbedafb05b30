"""Which account an outside identity opens. None is ever made for it, so a domain alone gives no role."""

import re

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction

from accounts.links import hash_token
from accounts.models import User
from classroom.errors import Refused
from sso.models import ExpectedAddress, Identity
from sso.oidc import Visitor

MOST_ADDRESSES = 5_000


@transaction.atomic
def account_of(visitor: Visitor) -> User | None:
    known = (
        Identity.objects.select_related("user").filter(issuer=visitor.issuer, subject=visitor.subject).first()
    )
    if known and not has_ended(known):
        return known.user
    expected = ExpectedAddress.objects.select_for_update().filter(address=visitor.address).first()
    if not (expected and visitor.is_verified):
        return None
    expected.delete()
    _connect(visitor, expected.user, "")
    return expected.user


def has_ended(identity: Identity) -> bool:
    """Someone who once knew a password must not keep the account after it is changed."""
    return identity.password_digest not in ("", hash_token(identity.user.password))


def connect_by_password(visitor: Visitor, user: User) -> None:
    _connect(visitor, user, hash_token(user.password))


def _connect(visitor: Visitor, user: User, password_digest: str) -> None:
    fields = {"user": user, "address": visitor.address, "password_digest": password_digest}
    Identity.objects.update_or_create(issuer=visitor.issuer, subject=visitor.subject, defaults=fields)


@transaction.atomic
def expect_addresses(pasted: str) -> int:
    """Each line has a username and an address, in either order. One bad line refuses them all."""
    lines = [(number, line) for number, line in enumerate(pasted.lower().splitlines(), 1) if line.strip()]
    if not 0 < len(lines) <= MOST_ADDRESSES:
        raise Refused(f"Give from 1 to {MOST_ADDRESSES:,} lines, each with a username and an address.")
    users, owners = dict(User.objects.values_list("username", "pk")), dict[str, int]()
    for number, line in lines:
        words = sorted(re.findall(r"[^\s,;\"<>]+", line), key=lambda word: "@" in word)
        if len(words) != 2 or words[0] not in users:
            raise Refused(f"Line {number} needs the username of an account here, and one address.")
        try:
            validate_email(words[1] if len(words[1]) < 255 else "")
        except ValidationError as error:
            raise Refused(f"Line {number} has no e-mail address.") from error
        if owners.setdefault(words[1], users[words[0]]) != users[words[0]]:
            raise Refused(f"Line {number} gives {words[1]} to a second account.")
    rows = [ExpectedAddress(address=address, user_id=pk) for address, pk in owners.items()]
    ExpectedAddress.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["address"], update_fields=["user"]
    )
    return len(rows)


def disconnect(user: User) -> None:
    user.identities.all().delete()
    user.expected_addresses.all().delete()
