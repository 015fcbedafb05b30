"""Adding, describing and removing a prompt's pictures, and who may see them."""

import re
from dataclasses import replace

from django.db import transaction
from django.db.models import Max, Q
from django.http import Http404, HttpResponse

from accounts.models import User
from classroom import access
from classroom.errors import Refused
from classroom.library.pictures import MAX_PICTURES, NewPicture
from essays.models import Prompt, PromptVersion, Submission
from essays.models.pictures import ShownPicture
from essays.prompts import edit_prompt

_PICTURE = (
    r"(?:(?:two|three|four|bar|pie|line) )?(?:picture|photo|photograph|image|cartoon|diagram|chart|graph)s?"
)
_POINTS_AT_PICTURE = re.compile(
    rf"\b(?:this|these|both) {_PICTURE}\b|\b{_PICTURE} (?:below|above|shows?)\b"
    rf"|\b(?:describe|look at|study|compare|use|using|in|about|by) the {_PICTURE}\b(?! of\b| that\b)",
    re.IGNORECASE,
)


def lacks_its_picture(version: PromptVersion) -> bool:
    """As "Describe this picture" does, with neither a picture nor a passage that could stand for one."""
    return not version.pictures and not version.passage and bool(_POINTS_AT_PICTURE.search(version.text))


@transaction.atomic
def add_picture(prompt: Prompt, picture: NewPicture) -> None:
    version = prompt.current_version()
    if find_picture(version, picture.checksum):
        raise Refused("The prompt has this picture already.")
    if len(version.pictures) >= MAX_PICTURES:
        raise Refused(f"A prompt can have up to {MAX_PICTURES} pictures. Remove one first.")
    edit_prompt(prompt, pictures=[*version.shown_pictures, picture])


@transaction.atomic
def describe_picture(prompt: Prompt, checksum: str, description: str) -> None:
    shown = prompt.current_version().shown_pictures
    described = [replace(one, description=description) if one.checksum == checksum else one for one in shown]
    edit_prompt(prompt, pictures=described)


@transaction.atomic
def remove_picture(prompt: Prompt, checksum: str) -> None:
    shown = prompt.current_version().shown_pictures
    edit_prompt(prompt, pictures=[one for one in shown if one.checksum != checksum])


def find_picture(version: PromptVersion, checksum: str) -> ShownPicture | None:
    return next((one for one in version.shown_pictures if one.checksum == checksum), None)


def response_for(user: User, prompt_id: int, checksum: str) -> HttpResponse:
    file = _visible_picture(user, prompt_id, checksum).file()
    headers = {
        "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'; sandbox",
        "Cross-Origin-Resource-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }
    return HttpResponse(file.data, file.media_type, headers=headers)


def _visible_picture(user: User, prompt_id: int, checksum: str) -> ShownPicture:
    """One of the task as it is now, or as it was for writing that the user may see."""
    versions = PromptVersion.objects.filter(prompt=prompt_id)
    written = Submission.objects.filter(work__in=access.works(user), version__prompt=prompt_id)
    visible = Q(pk__in=written.values("version"))
    if access.assignments(user).filter(item=prompt_id).exists() or (
        not user.is_pupil and access.readable_items(user).filter(pk=prompt_id).exists()
    ):
        visible |= Q(pk__in=versions.values("prompt").annotate(newest=Max("id")).values("newest"))
    for version in versions.filter(visible).only("prompt", "pictures"):
        if picture := find_picture(version, checksum):
            return picture
    raise Http404
