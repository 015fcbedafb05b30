"""From a click in the LMS to a launch that can be trusted.

The LMS posts a launch from its own site, so no cookie of ours comes with it. It is checked and stored,
and the browser is sent on to an address that only it learns. There it must have the cookie of the start.
"""

import hashlib
import json
import secrets
from collections.abc import Mapping
from dataclasses import asdict
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

import jwt
from django.core import signing
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import Role
from lms import keys, names
from lms.addresses import origin_of
from lms.calls import require_among
from lms.errors import BadLaunch, LmsError
from lms.messages import NOT_SET_UP, Arrival, arrival_in, identifier, listed, part
from lms.models import Launch, Platform

VALID_FOR = timedelta(minutes=10)
KEPT_FOR = timedelta(hours=3)  # long enough to write a task, and far longer than a nonce could be used
CLOCK_LEEWAY_SECONDS = 60
MAX_TOKEN_CHARS = 50_000
STATE_SALT = "lms.state"

AGAIN = "Go back to your course, reload its page and click the link again."
TOO_OLD = ("This link is too old", AGAIN)
USED = ("This link was used already", AGAIN)
UNSIGNED = ("This link cannot be trusted", f"It does not carry the signature of your school's LMS. {AGAIN}")
MISADDRESSED = "This link is meant for another place"


def fingerprint(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def platform_named(sent: Mapping[str, Any]) -> Platform:
    found = Platform.objects.filter(is_on=True, issuer=identifier(sent.get("iss")))
    if sent.get("client_id"):
        found = found.filter(client_id=identifier(sent["client_id"]))
    if len(found) != 1:
        raise BadLaunch(
            "This LMS is not connected",
            "Draftlight's admin can connect it, or check its issuer and client ID, under Admin, LMS.",
        )
    return found[0]


def login_address(sent: Mapping[str, Any], launch_url: str, browser: str, frame_hash: str) -> str:
    """Where the LMS is asked who this is. Nothing is stored yet, since anybody may come this far."""
    platform, nonce = platform_named(sent), secrets.token_hex(24)
    state = {"platform": platform.pk, "nonce": nonce, "browser": fingerprint(browser), "frame": frame_hash}
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": launch_url,
        "nonce": nonce,
        "state": signing.dumps(state, salt=STATE_SALT),
    } | {name: sent[name] for name in ("login_hint", "lti_message_hint") if name in sent}
    return f"{platform.login_url}{'&' if '?' in platform.login_url else '?'}{urlencode(query)}"


def accept(signed_state: str, id_token: str, own_url: str) -> str:
    """Returns the token with which the browser comes in."""
    try:
        state = signing.loads(signed_state, salt=STATE_SALT, max_age=VALID_FOR)
    except signing.SignatureExpired:
        raise BadLaunch(*TOO_OLD) from None
    except signing.BadSignature:
        raise BadLaunch("This link did not start here", AGAIN) from None
    platform = Platform.objects.filter(pk=state["platform"], is_on=True).first()
    if platform is None:
        raise BadLaunch("This LMS is not connected", "Draftlight's admin has switched it off.")
    if not (
        0 < len(id_token) <= MAX_TOKEN_CHARS and id_token.isascii() and keys.is_signed_by(platform, id_token)
    ):
        raise BadLaunch(*UNSIGNED)
    this_platform = Platform.objects.filter(pk=platform.pk)
    try:
        claims = _checked_claims(platform, id_token, own_url)
        arrival = arrival_in(claims)
        return_to = _return_to(platform, claims, arrival)
    except LmsError as error:
        this_platform.update(last_refusal=str(error))
        raise
    if claims["nonce"] != state["nonce"]:
        raise BadLaunch(*USED)
    token = secrets.token_urlsafe(32)
    hashes = {
        "token_hash": fingerprint(token),
        "browser_hash": state["browser"],
        "frame_hash": state["frame"],
    }
    try:
        with transaction.atomic():
            platform.launches.create(
                nonce=state["nonce"], arrival=asdict(arrival), return_to=return_to, **hashes
            )
            this_platform.update(launched_at=timezone.now(), last_refusal="")
    except IntegrityError:
        raise BadLaunch(*USED) from None
    forget_old()
    return token


def _checked_claims(platform: Platform, signed_token: str, own_url: str) -> dict[str, Any]:
    """For a token whose signature has held."""
    checks: Any = {f"verify_{name}": True for name in ("exp", "iat", "nbf", "aud", "iss")}
    try:
        claims = jwt.decode(
            signed_token,
            options=checks | {"verify_signature": False, "require": ["exp", "iat", "aud", "iss", "nonce"]},
            audience=platform.client_id,
            issuer=[platform.issuer],
            leeway=CLOCK_LEEWAY_SECONDS,
        )
    except (jwt.ExpiredSignatureError, jwt.ImmatureSignatureError):
        advice = f"{AGAIN} If it keeps happening, the clock of one of the two servers is wrong."
        raise BadLaunch(TOO_OLD[0], advice) from None
    except (jwt.InvalidAudienceError, jwt.InvalidIssuerError):
        raise BadLaunch(MISADDRESSED, "Its issuer or client ID is not the one that Draftlight has.") from None
    except (jwt.PyJWTError, TypeError):
        raise BadLaunch(NOT_SET_UP, "The launch lacks a part that LTI 1.3 requires.") from None
    only_audience = platform.client_id if len(listed(claims, "aud")) <= 1 else None
    if claims.get("azp", only_audience) != platform.client_id:
        raise BadLaunch(MISADDRESSED, "It was made for another tool.")
    if origin_of(claims.get(f"{names.CORE}target_link_uri")) != origin_of(own_url):
        raise BadLaunch(MISADDRESSED, f"The tool's address in the LMS must be {own_url}")
    if (deployment := identifier(claims.get(f"{names.CORE}deployment_id"))) not in platform.deployments:
        advice = (
            f"Its deployment ID, “{deployment}”, is unknown. Draftlight's admin can add it under Admin, LMS."
        )
        raise BadLaunch("This course is not connected yet", advice)
    is_known = claims.get(f"{names.CORE}message_type") in (names.OPEN_TASK, names.CHOOSE_TASK)
    if not is_known or claims.get(f"{names.CORE}version") != names.VERSION:
        raise BadLaunch(NOT_SET_UP, "Draftlight takes only LTI 1.3 resource links and deep linking.")
    return claims


def _return_to(platform: Platform, claims: dict[str, Any], arrival: Arrival) -> dict[str, Any]:
    """Empty unless a teacher has come to choose a task."""
    if claims[f"{names.CORE}message_type"] != names.CHOOSE_TASK:
        return {}
    settings = part(claims, f"{names.DEEP_LINKING}deep_linking_settings")
    if arrival.person.role != Role.TEACHER:
        raise BadLaunch("This is for teachers", "Only a teacher of the course can add a task to it.")
    if "ltiResourceLink" not in listed(settings, "accept_types"):
        raise BadLaunch(NOT_SET_UP, "This place in the LMS takes no activity. Add an assignment instead.")
    require_among(platform.origins, settings.get("deep_link_return_url"))
    echoed = {f"{names.CORE}deployment_id": claims[f"{names.CORE}deployment_id"]}
    if "data" in settings:
        echoed[f"{names.DEEP_LINKING}data"] = settings["data"]
    return {"url": settings["deep_link_return_url"], "echoed": json.dumps(echoed)}


def waiting(token: str, browser: str) -> Launch:
    launch = Launch.objects.filter(token_hash=fingerprint(token), platform__is_on=True).first()
    if launch is None or timezone.now() - launch.created_at > VALID_FOR:
        raise BadLaunch(*TOO_OLD)
    if not launch.arrival:
        raise BadLaunch(*USED)
    if launch.browser_hash != fingerprint(browser):
        Launch.objects.filter(pk=launch.pk).update(arrival={})
        raise BadLaunch("This link began in another browser", f"Or cookies are switched off. {AGAIN}")
    return launch


@transaction.atomic
def use_up(launch: Launch) -> None:
    locked = Launch.objects.select_for_update().filter(pk=launch.pk).first()
    if not (locked and locked.arrival):
        raise BadLaunch(*USED)
    Launch.objects.filter(pk=launch.pk).update(arrival={})


def forget_old() -> None:
    Launch.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
