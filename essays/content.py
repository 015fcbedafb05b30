"""A prompt as plain data, for the library."""

import re
from collections.abc import Mapping, Sequence
from textwrap import shorten

from django.core.exceptions import ValidationError
from django.db.models import Max

from accounts.fields import many_lines, one_line
from accounts.models import User
from classroom.errors import Refused
from classroom.library.content import (
    BadField,
    Content,
    Table,
    cleaned,
    lines_in,
    require_known,
    text_in,
    texts_in,
)
from classroom.library.pictures import pictures_in
from classroom.models import LibraryItem
from documents import fold
from essays.extra_forms import MAX_MEANING_CHARS, MAX_SAMPLES, StartersForm, check_sample
from essays.forms import PointsForm, PromptForm
from essays.models import Prompt, PromptVersion
from essays.prompts import (
    EXTRAS,
    MAX_MEANINGS,
    MAX_TOP_WORD_CHARS,
    MAX_TOP_WORDS,
    VERSIONED_FIELDS,
    create_prompt,
)
from jobs.models import Priority

MADE_UP_TITLE_CHARS = 60  # for a row without a title: one line in a pupil's list
MAX_REMOVED_WORDS = 1_000  # they pile up over a prompt's edits, but never this high
MEANING_PARTS = ("word", "meaning", "example")
SAMPLE_COLUMNS = ("sample", "sample_2", "sample_3")
_THOUSANDS = re.compile(r"\d{1,3}(?:[.,\s]\d{3})+")  # a word count has no decimals, so 1.000 is a thousand


def to_data(items: Sequence[LibraryItem]) -> dict[int, Content]:
    titles = {item.pk: item.title for item in items}
    newest = PromptVersion.objects.filter(prompt__in=titles).values("prompt").annotate(newest=Max("id"))
    versions = PromptVersion.objects.filter(pk__in=newest.values("newest"))
    return {one.prompt_id: {"title": titles[one.prompt_id]} | _content_of(one) for one in versions}


def _content_of(version: PromptVersion) -> Content:
    """Without the extras that it does not use, which the first format of library file cannot hold."""
    content = {name: getattr(version, name) for name in VERSIONED_FIELDS} | {
        "pictures": version.shown_pictures
    }
    return {name: value for name, value in content.items() if value or name not in EXTRAS}


def from_data(owner: User, content: Content, priority: Priority) -> Prompt:
    return create_prompt(owner, priority=priority, **checked(content))


def checked(content: Content) -> Content:
    """The arguments of `create_prompt` and `edit_prompt`, held to the limits of the page."""
    require_known(content, ("title", *VERSIONED_FIELDS))
    typed = {name: text_in(content, name) for name in ("title", "text", "passage")}
    typed["strictness"] = text_in(content, "strictness").strip().lower() or "normal"
    if typed["strictness"] not in PromptVersion.Strictness.values:
        raise BadField("strictness", "Write gentle, normal or strict.")
    fields = cleaned(PromptForm(content | typed))
    fields["points"] = None
    if content.get("points") is not None:
        fields |= cleaned(PointsForm({"points": "\n".join(lines_in(content, "points"))}))
    fields |= cleaned(StartersForm({"starters": "\n".join(lines_in(content, "starters"))}))
    fields |= _word_edits(content) | {"samples": _samples(content), "meanings": _meanings(content)}
    return fields | {"pictures": pictures_in(content)}  # last, since it is slow


def _samples(content: Content) -> list[str]:
    samples = list(dict.fromkeys(filter(None, map(many_lines, texts_in(content, "samples")))))
    if len(samples) > MAX_SAMPLES:
        raise BadField("samples", f"There are {len(samples):,}; the most is {MAX_SAMPLES}.")
    try:
        for sample in samples:
            check_sample(sample)
    except ValidationError as error:
        raise BadField("samples", error.messages[0]) from error
    return samples


def _meanings(content: Content) -> list[dict[str, str]]:
    entries = [] if content.get("meanings") is None else content["meanings"]
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise Refused('meanings must be a list, such as [{"word": "vet", "meaning": "…", "example": "…"}].')
    if len(entries) > MAX_MEANINGS:
        raise BadField("meanings", f"There are {len(entries):,}; the most is {MAX_MEANINGS}.")
    meanings = {}
    for entry in entries:
        require_known(entry, MEANING_PARTS)
        one = {part: one_line(text_in(entry, part)) for part in MEANING_PARTS}
        if not 0 < len(one["word"]) <= MAX_TOP_WORD_CHARS:
            raise BadField("meanings", f"Each needs its word, of up to {MAX_TOP_WORD_CHARS} letters.")
        if max(len(one["meaning"]), len(one["example"])) > MAX_MEANING_CHARS:
            raise BadField("meanings", f"That of “{one['word']}” has over {MAX_MEANING_CHARS} characters.")
        meanings[fold(one["word"])] = one
    return list(meanings.values())


def _word_edits(content: Content) -> Content:
    edits = {name: lines_in(content, name) for name in ("pinned_words", "added_words", "removed_words")}
    for name, words in edits.items():
        if too_long := next((word for word in words if len(word) > MAX_TOP_WORD_CHARS), None):
            raise BadField(name, f"“{too_long[:20]}…” has over {MAX_TOP_WORD_CHARS} letters.")
    if len({*edits["pinned_words"], *edits["added_words"]}) > MAX_TOP_WORDS:
        raise Refused(f"A prompt can have up to {MAX_TOP_WORDS} top words.")
    if len(edits["removed_words"]) > MAX_REMOVED_WORDS:
        raise Refused(f"removed_words can have up to {MAX_REMOVED_WORDS:,} words.")
    return edits


def _row_content(row: Mapping[str, str]) -> Content:
    made_up_title = shorten(row["prompt"], MADE_UP_TITLE_CHARS, placeholder="…")
    return {
        "title": row["title"].strip() or made_up_title or "Untitled",
        "text": row["prompt"],
        "passage": row["passage"],
        "min_words": _number(row["min_words"].strip()),
        "max_words": _number(row["max_words"].strip()),
        "strictness": row["strictness"],
        "points": row["points"].replace(";", "\n").splitlines() if row["points"].strip() else None,
        "added_words": row["top_words"].replace(";", "\n").replace(",", "\n").splitlines(),
        "starters": row["starters"].replace(";", "\n").splitlines(),
        "samples": [row[column] for column in SAMPLE_COLUMNS],
    }


def _number(cell: str) -> str:
    return re.sub(r"\D", "", cell) if _THOUSANDS.fullmatch(cell) else cell


TABLE = Table(
    required=("prompt",),
    optional=(
        "title",
        "passage",
        "min_words",
        "max_words",
        "strictness",
        "points",
        "top_words",
        "starters",
        *SAMPLE_COLUMNS,
    ),
    aliases={
        "prompt": ("text", "prompts", "writing prompt"),
        "title": ("name", "prompt title"),
        "passage": ("reading passage", "reading"),
        "min_words": ("fewest words", "minimum words", "min"),
        "max_words": ("most words", "maximum words", "max", "word limit"),
        "strictness": ("highlighting",),
        "points": ("points to cover",),
        "top_words": ("added words", "keywords", "vocabulary"),
        "starters": ("sentence starters", "sentence stems", "sentence openers"),
        "sample": ("sample answer", "sample answer 1", "sample answers", "model answer"),
        "sample_2": ("sample answer 2",),
        "sample_3": ("sample answer 3",),
    },
    content=_row_content,
    headings={
        "title": "Title",
        "text": "Prompt",
        "min_words": "Fewest words",
        "max_words": "Most words",
        "strictness": "Highlighting",
        "points": "Points",
        "added_words": "Top words",
        "starters": "Sentence starters",
        "samples": "Sample answer",
    },
)
