"""Deep linking: a teacher's choice of task, and the signed answer that puts it into the course."""

import json
import secrets
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from classroom.models import LibraryItem
from lms import keys, names
from lms.launches import KEPT_FOR
from lms.messages import CHOICE_PARAMETER
from lms.models import Choice, Launch


def open_launches() -> QuerySet[Launch]:
    return Launch.objects.filter(created_at__gt=timezone.now() - KEPT_FOR, platform__is_on=True)


def choose(launch: Launch, item: LibraryItem, top_mark: int | None) -> None:
    launch.choice = Choice.objects.create(issuer=launch.platform.issuer, item=item, scale=str(top_mark or ""))
    launch.save(update_fields=["choice"])


def answer_to(launch: Launch, choice: Choice, launch_url: str) -> dict[str, str]:
    """What the browser is to post, and where."""
    activity: dict[str, Any] = {
        "type": "ltiResourceLink",
        "title": choice.item.title,
        "url": launch_url,
        "custom": {CHOICE_PARAMETER: choice.code},
    }
    if choice.scale:
        activity["lineItem"] = {"scoreMaximum": int(choice.scale), "label": choice.item.title}
    claims = {
        "iss": launch.platform.client_id,
        "aud": launch.platform.issuer,
        "nonce": secrets.token_hex(16),
        f"{names.CORE}message_type": "LtiDeepLinkingResponse",
        f"{names.CORE}version": names.VERSION,
        f"{names.DEEP_LINKING}content_items": [activity],
    }
    return {"url": launch.return_to["url"], "jwt": keys.sign(claims | json.loads(launch.return_to["echoed"]))}
