"""Connecting an LMS by dynamic registration, and testing a connection."""

import secrets
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import timedelta
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from django.core import signing
from django.db import transaction

from accounts.models import Role, User
from dashboard import audit
from lms import keys, names
from lms.addresses import is_private, origin_of
from lms.calls import call, require_among
from lms.errors import LmsError, Rejected
from lms.messages import identifier, part
from lms.models import Platform

INVITED_FOR = timedelta(hours=1)
INVITATION_SALT = "lms.invitation"
LINK_ENDED = "This link was used already, or is too old. Make a new one in Draftlight, under Admin, LMS."
ENDPOINTS = {"login_url": "authorization_endpoint", "token_url": "token_endpoint", "keys_url": "jwks_uri"}


@dataclass(frozen=True)
class Tool:
    """Draftlight's addresses, as an LMS is told them."""

    login: str
    launch: str
    keys: str


@dataclass(frozen=True)
class Invitation:
    """Lets one LMS register, from the addresses that the admin gave."""

    name: str
    sites: list[str]
    admin_id: int
    code: str


def invite(admin: User, name: str, sites: list[str]) -> str:
    keys.own_key()
    invitation = Invitation(name, sites, admin.pk, secrets.token_hex(12))
    return signing.dumps(asdict(invitation), salt=INVITATION_SALT, compress=True)


def invitation_in(token: str) -> Invitation:
    try:
        return Invitation(**signing.loads(token, salt=INVITATION_SALT, max_age=INVITED_FOR))
    except signing.BadSignature:
        raise LmsError(LINK_ENDED) from None


def _require_open(invitation: Invitation) -> None:
    maker = User.objects.filter(pk=invitation.admin_id, role=Role.ADMIN, is_active=True)
    with transaction.atomic():
        if (
            not maker.select_for_update().first()
            or Platform.objects.filter(invitation=invitation.code).exists()
        ):
            raise LmsError(LINK_ENDED)


def require_own_issuer(platform: Platform) -> None:
    """People are known by issuer, so a second LMS under that name could sign in as those of the first."""
    for other in Platform.objects.filter(issuer=platform.issuer).exclude(pk=platform.pk):
        if other.client_id == platform.client_id:
            raise LmsError(f"“{other}” has this issuer and client ID already.")
        if other.is_on and platform.is_on and origin_of(other.keys_url) != origin_of(platform.keys_url):
            raise LmsError(f"“{other}” has the same issuer, but its keys are on another site.")


def register(invitation: Invitation, configuration_url: str, token: str, tool: Tool) -> Platform:
    _require_open(invitation)
    headers = {"Accept": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    offered = call(invitation.sites, "GET", configuration_url, headers=headers).data()
    for name in (*ENDPOINTS.values(), "registration_endpoint"):
        require_among(invitation.sites, offered.get(name))
    platform = Platform(
        name=invitation.name,
        sites=invitation.sites,
        invitation=invitation.code,
        issuer=identifier(offered.get("issuer")),
        audience=identifier(offered.get("authorization_server")),
        **{field: offered[name] for field, name in ENDPOINTS.items()},
    )
    require_own_issuer(platform)
    url = offered["registration_endpoint"]
    granted = call(invitation.sites, "POST", url, headers=headers, json=_description(tool)).data()
    platform.client_id = identifier(granted.get("client_id"))
    if not (platform.issuer and platform.client_id):
        raise LmsError("The LMS gave no issuer or no client ID.")
    deployment = part(granted, names.TOOL_CONFIGURATION).get("deployment_id") or granted.get("deployment_id")
    platform.deployments = list(filter(None, [identifier(deployment)]))
    with transaction.atomic():
        _require_open(invitation)
        require_own_issuer(platform)
        save(platform, User.objects.get(pk=invitation.admin_id))
    return platform


@transaction.atomic
def save(platform: Platform, admin: User) -> None:
    """Logs the act, since an LMS decides who can come in."""
    was_on = Platform.objects.filter(pk=platform.pk, is_on=True).exists()
    platform.save()
    if platform.is_on == was_on:
        act = audit.Act.CHANGE_LMS
    else:
        act = audit.Act.CONNECT_LMS if platform.is_on else audit.Act.SWITCH_OFF_LMS
    audit.record(act, admin, detail=f"“{platform.name}”")


def _description(tool: Tool) -> dict[str, Any]:
    choosing = {"type": names.CHOOSE_TASK, "target_link_uri": tool.launch, "label": "Draftlight"}
    return {
        "application_type": "web",
        "client_name": "Draftlight",
        "grant_types": ["client_credentials", "implicit"],
        "response_types": ["id_token"],
        "initiate_login_uri": tool.login,
        "redirect_uris": [tool.launch],
        "jwks_uri": tool.keys,
        "token_endpoint_auth_method": "private_key_jwt",
        "scope": f"{names.SCORE_SCOPE} {names.LINE_ITEM_SCOPE} {names.ROSTER_SCOPE}",
        names.TOOL_CONFIGURATION: {
            "domain": urlsplit(tool.launch).netloc,
            "target_link_uri": tool.launch,
            "description": "Writing tasks with feedback",
            "claims": ["iss", "sub", "name", "given_name", "family_name"],
            "messages": [choosing | {"placements": ["assignment_selection", "link_selection"]}],
            "https://canvas.instructure.com/lti/privacy_level": "name_only",
        },
    }


@dataclass(frozen=True)
class Finding:
    title: str
    problem: str = ""
    advice: str = ""


def test(platform: Platform, tool: Tool) -> list[Finding]:
    for_tokens = f"Check the token address and the client ID, and that the LMS can fetch {tool.keys}"
    token_for = partial(keys.access_token, platform)
    checks: list[tuple[str, Callable[[], object], str]] = [
        (
            "Draftlight's address",
            partial(_check_address, tool),
            "Serve Draftlight over HTTPS, and open it so.",
        ),
        ("The LMS's keys", partial(keys.read_platform_keys, platform), "Check the key set address."),
        ("Signing in", partial(_check_login, platform), "Check the authentication address."),
        ("Sending marks", partial(token_for, names.SCORE_SCOPE), for_tokens),
        ("Reading rosters", partial(token_for, names.ROSTER_SCOPE), for_tokens),
        ("Deployments", partial(_check_deployments, platform), "Add its deployment ID to the details."),
    ]
    findings = []
    for title, check, advice in checks:
        try:
            check()
            findings.append(Finding(title))
        except LmsError as error:
            findings.append(Finding(title, str(error), advice))
    return findings


def _check_address(tool: Tool) -> None:
    if not is_private(tool.launch):
        raise LmsError(
            f"{origin_of(tool.launch)} is plain HTTP, which a browser will not show inside an LMS."
        )


def _check_login(platform: Platform) -> None:
    try:
        call(platform.origins, "GET", platform.login_url)
    except Rejected as error:  # it is asked with no person, so it may well say no
        if error.status in (404, 410, 502, 503, 504):
            raise


def _check_deployments(platform: Platform) -> None:
    if not platform.deployments:
        raise LmsError("None is known, so every launch is refused.")
