"""Authoring, trying and assigning prompts."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.db import transaction

from accounts.models import User
from classroom.errors import Refused
from classroom.library.pictures import DescribedPicture
from documents import fold
from essays.background import ANALYSE_PROMPT, SCORE_TRIAL
from essays.models import Prompt, PromptAnalysis, PromptVersion, Trial
from essays.models.pictures import ShownPicture
from essays.models.prompts import TopWord
from essays.models.prompts import version_for as version_for
from jobs.models import Priority
from jobs.queue import Owner, enqueue, jobs_for

ESSAY = "essay"
MAX_TOP_WORDS = 60
MAX_TOP_WORD_CHARS = 40
MAX_MEANINGS = 200  # those of removed words are kept too, in case the words come back
EXTRAS = ("pictures", "starters", "samples", "meanings")
VERSIONED_FIELDS = (
    "text",
    "passage",
    "min_words",
    "max_words",
    "strictness",
    "pinned_words",
    "added_words",
    "removed_words",
    "points",
    *EXTRAS,
)


@transaction.atomic
def create_prompt(
    owner: User, title: str, *, priority: Priority = Priority.WAITING_USER, **content: Any
) -> Prompt:
    prompt = Prompt.objects.create(kind=ESSAY, owner=owner, title=title, summary=content["text"])
    _add_version(prompt, _with_pictures_stored(prompt, content), priority)
    return prompt


@transaction.atomic
def edit_prompt(prompt: Prompt, title: str | None = None, **changes: Any) -> PromptVersion:
    """New checks use the returned version; earlier ones keep theirs."""
    prompt.title = title or prompt.title
    prompt.summary = changes.get("text", prompt.summary)
    prompt.save()
    previous = prompt.current_version()
    content = {name: getattr(previous, name) for name in VERSIONED_FIELDS}
    changes = _with_pictures_stored(prompt, changes)
    if content | changes == content:
        return previous
    version = _add_version(prompt, content | changes, Priority.WAITING_USER)
    if not prompt.assignments.exists():  # so no pupil's writing needs an earlier picture
        prompt.pictures.exclude(checksum__in=[one.checksum for one in version.shown_pictures]).delete()
    if previous.is_analysed and _topic_of(version) == _topic_of(previous):
        found = previous.analysis  # still right, so the words need not vanish while the job runs
        PromptAnalysis.objects.create(
            version=version, top_words=found.top_words, points=found.points, has_topic=found.has_topic
        )
    return version


def _topic_of(version: PromptVersion) -> tuple[object, ...]:
    """What its top words are found from."""
    prompt = version.for_scoring()
    return prompt.text, prompt.passage, prompt.samples, prompt.pictures


def _with_pictures_stored(prompt: Prompt, content: dict[str, Any]) -> dict[str, Any]:
    if "pictures" not in content:
        return content
    different = {picture.checksum: picture for picture in content["pictures"]}
    return content | {"pictures": [_store(prompt, picture) for picture in different.values()]}


def _store(prompt: Prompt, picture: DescribedPicture) -> dict[str, Any]:
    """Returns it as a version lists it."""
    entry: dict[str, Any] = {"checksum": picture.checksum, "description": picture.description}
    if isinstance(picture, ShownPicture) and picture.prompt_id == prompt.pk:
        return entry | {"width": picture.width, "height": picture.height}
    file = picture.file()
    prompt.pictures.filter(checksum=picture.checksum).delete()  # so adding it again mends a damaged one
    prompt.pictures.create(checksum=picture.checksum, media_type=file.media_type, data=file.data)
    return entry | {"width": file.width, "height": file.height}


def _add_version(prompt: Prompt, content: dict[str, Any], priority: Priority) -> PromptVersion:
    version = PromptVersion.objects.create(prompt=prompt, **content)
    enqueue(ANALYSE_PROMPT.name, version.pk, priority)
    return version


@transaction.atomic
def add_words(prompt: Prompt, typed: str) -> None:
    """`typed` is one word or phrase, or several with commas between."""
    version = prompt.current_version()
    known = set(map(fold, version.top_words))
    parts = {fold(part): part.strip() for part in typed.split(",") if any(map(str.isalnum, part))}
    new = [word for folded, word in parts.items() if folded not in known]
    if any(len(word) > MAX_TOP_WORD_CHARS for word in new):
        raise Refused(f"A top word can have up to {MAX_TOP_WORD_CHARS} letters. Put commas between words.")
    if len(known) + len(new) > MAX_TOP_WORDS:
        raise Refused(f"A prompt can have up to {MAX_TOP_WORDS} top words. Remove some first.")
    edit_prompt(prompt, added_words=version.added_words + new)


@transaction.atomic
def remove_word(prompt: Prompt, word: str) -> None:
    version = prompt.current_version()
    if word in version.top_words:
        edit_prompt(
            prompt,
            pinned_words=_without(version.pinned_words, word),
            added_words=_without(version.added_words, word),
            removed_words=[*_without(version.removed_words, word), word],
        )


@transaction.atomic
def pin_word(prompt: Prompt, word: str, *, pinned: bool = True) -> None:
    """A pinned word comes first, and stays when the prompt's text changes."""
    version = prompt.current_version()
    if word in version.top_words:
        edit_prompt(prompt, pinned_words=_without(version.pinned_words, word) + ([word] if pinned else []))


@transaction.atomic
def explain_words(prompt: Prompt, words: Sequence[TopWord]) -> None:
    """Keeps only what differs from Draftlight's own, so that the rest still follow the prompt."""
    version = prompt.current_version()
    meanings = {fold(one["word"]): one for one in version.meanings}
    for one in words:
        if one == version.suggested_meaning(one.word):
            meanings.pop(fold(one.word), None)
        else:
            meanings[fold(one.word)] = asdict(one)
    if len(meanings) > MAX_MEANINGS:
        in_use = set(map(fold, version.top_words))
        meanings = {word: one for word, one in meanings.items() if word in in_use}
    edit_prompt(prompt, meanings=list(meanings.values()))


def _without(words: list[str], word: str) -> list[str]:
    return [other for other in words if other != word]


@transaction.atomic
def try_text(prompt: Prompt, text: str, *, compare_methods: bool = False) -> Trial:
    earlier = Trial.objects.filter(version__prompt=prompt)
    jobs_for(SCORE_TRIAL.name, *earlier.values_list("pk", flat=True)).delete()
    earlier.delete()
    trial = Trial.objects.create(
        version=prompt.current_version(), text=text, compares_methods=compare_methods
    )
    enqueue(SCORE_TRIAL.name, trial.pk, Priority.WAITING_USER, Owner(prompt.owner_id), len(text))
    return trial
