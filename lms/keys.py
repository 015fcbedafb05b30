"""Draftlight's key, what it signs, and the keys of an LMS."""

import base64
import re
import secrets
import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

import jwt
from cryptography.fernet import Fernet, InvalidToken
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from django.utils import timezone
from django.utils.crypto import salted_hmac
from jwt.algorithms import RSAAlgorithm

from lms.calls import call
from lms.errors import LmsError
from lms.models import Platform, SigningKey

ALGORITHM = "RS256"
KEY_BITS = 2048
KEYS_KEPT = 2  # the one before may have signed something that is still on its way
SIGNED_FOR_SECONDS = 300
FRESH_FOR = timedelta(hours=1)  # so a key that the LMS has withdrawn soon stops working
MAX_PLATFORM_KEYS = 20


def _seal() -> Fernet:
    return Fernet(base64.urlsafe_b64encode(salted_hmac("lms.signing-key", "", algorithm="sha256").digest()))


def make_key() -> tuple[str, bytes]:
    private = rsa.generate_private_key(65537, KEY_BITS)
    pem = private.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    numbers, key_id = RSAAlgorithm.to_jwk(private.public_key(), as_dict=True), secrets.token_hex(12)
    public = {
        "kty": "RSA",
        "n": numbers["n"],
        "e": numbers["e"],
        "kid": key_id,
        "alg": ALGORITHM,
        "use": "sig",
    }
    SigningKey.objects.create(public=public, sealed_key=_seal().encrypt(pem).decode())
    old = list(SigningKey.objects.order_by("-id").values_list("pk", flat=True)[KEYS_KEPT:])
    SigningKey.objects.filter(pk__in=old).delete()
    return key_id, pem


def own_key() -> tuple[str, bytes]:
    """A backup that is restored under another secret key gets a new one, which the LMS then fetches."""
    if newest := SigningKey.objects.order_by("id").last():
        with suppress(InvalidToken):
            return newest.public["kid"], _seal().decrypt(newest.sealed_key)
    return make_key()


def published() -> dict[str, Any]:
    return {"keys": [key.public for key in SigningKey.objects.order_by("-id")]}


def sign(claims: dict[str, Any]) -> str:
    (key_id, pem), now = own_key(), int(time.time())
    times = {"iat": now, "exp": now + SIGNED_FOR_SECONDS}
    return jwt.encode(claims | times, pem, ALGORITHM, headers={"kid": key_id})


def access_token(platform: Platform, scope: str) -> str:
    if not platform.is_on:
        raise LmsError(f"Draftlight's admin has switched off the connection to {platform}.")
    who = {"iss": platform.client_id, "sub": platform.client_id, "jti": secrets.token_hex(16)}
    form = {
        "grant_type": "client_credentials",
        "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        "client_assertion": sign(who | {"aud": platform.audience or platform.token_url}),
        "scope": scope,
    }
    answer = call(platform.origins, "POST", platform.token_url, data=form).data()
    token = answer.get("access_token")
    if not (isinstance(token, str) and re.fullmatch("[!-~]+", token)):
        raise LmsError(f"{platform} gave no access token.")
    if scope not in str(answer.get("scope", scope)).split():
        raise LmsError(f"{platform} does not allow Draftlight this service.")
    return token


def read_platform_keys(platform: Platform) -> None:
    listed = call(platform.origins, "GET", platform.keys_url).data().get("keys")
    usable = (
        [key for key in map(_usable, listed[:MAX_PLATFORM_KEYS]) if key] if isinstance(listed, list) else []
    )
    platform.public_keys, platform.keys_read_at = usable, timezone.now()
    platform.save(update_fields=["public_keys", "keys_read_at"])
    if not usable:
        raise LmsError(f"The key set of {platform} has no RSA key of {KEY_BITS} bits or more.")


def _usable(listed: Any) -> dict[str, Any] | None:
    try:
        key = jwt.PyJWK({name: listed[name] for name in ("kty", "n", "e")}, ALGORITHM).key
    except (jwt.PyJWTError, KeyError, TypeError, ValueError):
        return None
    return RSAAlgorithm.to_jwk(key, as_dict=True) if key.key_size >= KEY_BITS else None


def is_signed_by(platform: Platform, token: str) -> bool:
    """Reads the LMS's keys anew if ours are old or do not fit, since it may have changed them."""
    is_fresh = platform.keys_read_at and timezone.now() - platform.keys_read_at < FRESH_FOR
    if is_fresh and _fits_a_key(platform, token):
        return True
    read_platform_keys(platform)
    return _fits_a_key(platform, token)


def _fits_a_key(platform: Platform, token: str) -> bool:
    for key in platform.public_keys:
        with suppress(jwt.PyJWTError):
            jwt.api_jws.decode(token, jwt.PyJWK(key, ALGORITHM).key, algorithms=[ALGORITHM])
            return True
    return False
