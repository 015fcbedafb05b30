"""Talking to a provider. Authlib checks state, nonce, signature, audience and expiry."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import requests
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.django_client import OAuth
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from joserfc.errors import JoseError

from accounts.fields import one_line
from classroom.errors import Refused
from sso.models import Provider

TIME_LIMIT_SECONDS = 8  # a pupil is waiting
GOOGLE_ISSUER = "https://accounts.google.com"
ENTRA_ISSUER = "https://login.microsoftonline.com/{tenant}/v2.0"
_ENDPOINTS = ("authorization_endpoint", "token_endpoint", "jwks_uri")


@dataclass(frozen=True)
class Visitor:
    issuer: str
    subject: str
    address: str
    is_verified: bool


def is_safe_address(url: object) -> bool:
    """Plain HTTP would let anyone on the way sign in as anyone, unless it never leaves this machine."""
    try:
        parts = urlsplit(url if isinstance(url, str) else "")
    except ValueError:
        return False
    is_local = parts.hostname in ("localhost", "127.0.0.1", "::1")
    return bool(parts.hostname) and (parts.scheme == "https" or (parts.scheme == "http" and is_local))


def return_address(request: HttpRequest) -> str:
    return request.build_absolute_uri(reverse("sso_return"))


@contextmanager
def _client(provider: Provider) -> Iterator[Any]:
    options = {
        "scope": "openid email",
        "code_challenge_method": "S256",
        "default_timeout": TIME_LIMIT_SECONDS,
    }
    client = OAuth().register(
        f"provider{provider.pk}",
        client_id=provider.client_id,
        client_secret=provider.client_secret,
        server_metadata_url=f"{provider.issuer.rstrip('/')}/.well-known/openid-configuration",
        client_kwargs=options,
    )
    try:
        described = client.load_server_metadata()
        if described.get("issuer") != provider.issuer:
            named = one_line(str(described.get("issuer")))[:255]
            raise Refused(f"{provider} says that its issuer is {named}, not {provider.issuer}.")
        if unsafe := next((name for name in _ENDPOINTS if not is_safe_address(described.get(name))), None):
            raise Refused(f"{provider} gives no HTTPS address as its {unsafe}.")
        yield client
    except requests.Timeout as error:
        raise Refused(f"{provider} did not answer in time.") from error
    except requests.ConnectionError as error:
        raise Refused(f"{provider} could not be reached.") from error
    except (AuthlibBaseError, JoseError) as error:
        raise Refused(f"{provider} did not sign you in ({one_line(str(error.error))[:60]}).") from error
    except (requests.RequestException, ValueError, TypeError, KeyError) as error:
        raise Refused(f"{provider} gave an answer that is not OpenID Connect.") from error


def check(provider: Provider) -> None:
    """Refuses with the cause, unless it describes itself properly and has keys."""
    with _client(provider) as client:
        client.fetch_jwk_set()["keys"]


def send_to(request: HttpRequest, provider: Provider) -> HttpResponse:
    with _client(provider) as client:
        # Laptops are shared, so nobody is signed in as the last pupil without choosing it.
        return client.authorize_redirect(request, return_address(request), prompt="select_account")


def receive(request: HttpRequest, provider: Provider) -> Visitor:
    wanted = {
        "iss": {"essential": True, "value": provider.issuer},
        "aud": {"essential": True, "value": provider.client_id},
    }
    with _client(provider) as client:
        claims = client.authorize_access_token(request, claims_options=wanted)["userinfo"]
        subject = claims["sub"]
        if not (isinstance(subject, str) and subject.isprintable() and 0 < len(subject) <= 255):
            raise ValueError("no usable subject")
    # Entra sends no `email_verified`. Its `xms_edov` says that the address's domain is the tenant's own.
    is_verified = any(claims.get(name) in (True, "true", "1") for name in ("email_verified", "xms_edov"))
    return Visitor(
        provider.issuer, subject, one_line(str(claims.get("email") or "")).lower()[:254], is_verified
    )
