"""Making tokens, and signing in with one."""

import secrets
from typing import Any

from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from accounts.links import hash_token
from accounts.models import User
from api.models import Token


def create_token(user: User, name: str) -> str:
    """The secret, which cannot be shown again."""
    secret = f"dl_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, name=name, token_hash=hash_token(secret))
    return secret


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        found = Token.objects.filter(token_hash=hash_token(key), user__is_active=True)
        token = found.select_related("user").first()
        if token is None:
            raise AuthenticationFailed("This token is wrong, or it was revoked.")
        if token.used_on != timezone.localdate():
            found.update(used_on=timezone.localdate())
        return token.user, token


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
