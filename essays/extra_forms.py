"""What a teacher can add to a prompt: pictures, sentence starters, sample answers and word meanings."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

from django import forms

from accounts.fields import LineField, TextField
from accounts.revisions import RevisedForm
from classroom.errors import Refused
from classroom.library.pictures import (
    MAX_PICTURES,
    PictureFile,
    clean_description,
    clean_picture,
)
from documents import MAX_UPLOAD_BYTES, count_words
from essays.forms import list_items
from essays.models.prompts import TopWord

MAX_SAMPLES = 3
MAX_SAMPLE_CHARS = 10_000  # a long exam essay
MIN_SAMPLE_WORDS = 10  # a note such as "to do" would be taken for what an answer is like
MAX_STARTERS = 12
MAX_STARTER_CHARS = 120
MAX_MEANING_CHARS = 200

_TOO_LONG = {"max_length": "This has %(show_value)d characters; the most is %(limit_value)d."}


class DescriptionForm(RevisedForm):
    description = TextField(
        label="What the picture shows",
        rows=4,
        help_text="Name the people, things and place, and what is happening. A pupil who cannot see the "
        "picture hears this. Draftlight cannot see it either, and takes the topic from these words.",
    )

    def clean_description(self) -> str:
        try:
            return clean_description(self.cleaned_data["description"])
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class PictureForm(DescriptionForm):
    field_order = ["picture", "description"]

    picture = forms.FileField(
        help_text=f"JPEG, PNG, WebP or GIF, up to {MAX_UPLOAD_BYTES >> 20} MB. "
        f"A prompt can have {MAX_PICTURES} pictures.",
        # Naming the types makes an iPad convert its HEIC photos.
        widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/gif"}),
        error_messages={"required": "Choose a picture.", "empty": "That file is empty. Choose another."},
    )

    def clean_picture(self) -> PictureFile:
        try:
            return clean_picture(self.cleaned_data["picture"].read(MAX_UPLOAD_BYTES + 1))
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal

    def clean(self) -> dict[str, Any]:
        if self.errors and "picture" not in self.errors:  # a browser forgets the file
            self.add_error("picture", "Please choose the picture again.")
        return self.cleaned_data


class StartersForm(RevisedForm):
    starters = TextField(
        label="Sentence starters",
        required=False,
        rows=8,
        help_text=f"One a line, up to {MAX_STARTERS}, such as “One reason is that…”.",
    )

    def clean_starters(self) -> list[str]:
        starters = list(dict.fromkeys(list_items(self.cleaned_data["starters"])))
        if len(starters) > MAX_STARTERS:
            raise forms.ValidationError(f"There are {len(starters):,} starters; the most is {MAX_STARTERS}.")
        if long := next((one for one in starters if len(one) > MAX_STARTER_CHARS), None):
            raise forms.ValidationError(f"“{long[:30]}…” has over {MAX_STARTER_CHARS} characters.")
        return starters


def check_sample(text: str) -> None:
    if len(text) > MAX_SAMPLE_CHARS:
        raise forms.ValidationError(
            f"This sample answer has {len(text):,} characters; the most is {MAX_SAMPLE_CHARS:,}."
        )
    if count_words(text) < MIN_SAMPLE_WORDS:
        raise forms.ValidationError(f"A sample answer needs at least {MIN_SAMPLE_WORDS} words.")


class SamplesForm(RevisedForm):
    def __init__(self, data: Any, saved: Sequence[str]) -> None:
        names = [f"sample_{number}" for number in range(1, MAX_SAMPLES + 1)]
        super().__init__(data, initial=dict.fromkeys(names, "") | dict(zip(names, saved, strict=False)))
        for number, name in enumerate(names, 1):
            self.fields[name] = TextField(
                label=f"Sample answer {number}", required=False, rows=6, validators=[check_sample]
            )

    @property
    def samples(self) -> list[str]:
        return list(dict.fromkeys(filter(None, self.cleaned_data.values())))


class MeaningsForm(RevisedForm):
    """Fields go by their word, not by their place: the list can change while the page is open."""

    def __init__(self, data: Any, saved: Sequence[TopWord]) -> None:
        super().__init__(data)
        self.words = [one.word for one in saved]
        for one in saved:
            for part, text in (("meaning", one.meaning), ("example", one.example)):
                name = _field_name(part, one.word)
                self.initial[name] = text
                self.fields[name] = LineField(
                    label=f"{part.capitalize()} of “{one.word}”",
                    required=False,
                    max_length=MAX_MEANING_CHARS,
                    error_messages=_TOO_LONG,
                    widget=forms.Textarea({"rows": 2}),
                )

    def rows(self) -> Iterator[tuple[str, forms.BoundField, forms.BoundField]]:
        for word in self.words:
            yield word, self[_field_name("meaning", word)], self[_field_name("example", word)]

    @property
    def edited(self) -> list[TopWord]:
        return [
            TopWord(word, self.cleaned_data[meaning.name], self.cleaned_data[example.name])
            for word, meaning, example in self.rows()
        ]


def _field_name(part: str, word: str) -> str:
    return f"{part}-{hashlib.sha256(word.encode()).hexdigest()[:12]}"
