import re
from typing import Any

from django import forms

from accounts.fields import LineField, TextField
from accounts.revisions import RevisedForm
from classroom.models import MAX_TITLE_CHARS
from documents import count_words
from scoring import MAX_ESSAY_CHARS, MAX_PROMPT_CHARS

MAX_WORD_TARGET = MAX_ESSAY_CHARS // 6
MAX_POINTS = 12
MAX_POINT_CHARS = 300
# A letter with a full stop is a list's only in lower case: "J. K. Rowling".
_LIST_MARK = re.compile(r"^[\s\-•*]*(?:\d{1,2}\.(?!\d)|\(?(?:\d{1,2}|[a-zA-Z]|[ivx]+)\)|[a-z]\.\s)?")


def list_items(typed: str) -> list[str]:
    """One a line, without the bullet, number or letter of a pasted list."""
    return [item for line in typed.splitlines() if count_words(item := _LIST_MARK.sub("", line).strip())]


class PromptForm(RevisedForm):
    title = LineField(max_length=MAX_TITLE_CHARS, help_text="Pupils see this in their list of work.")
    text = TextField(label="Prompt", help_text="The task, as pupils will read it.")
    passage = TextField(label="Reading passage", required=False, help_text="A text that the task is about.")
    min_words = forms.IntegerField(
        label="Fewest words", required=False, min_value=1, max_value=MAX_WORD_TARGET
    )
    max_words = forms.IntegerField(label="Most words", required=False, min_value=1, max_value=MAX_WORD_TARGET)
    strictness = forms.ChoiceField(
        label="Highlighting",
        initial="normal",
        widget=forms.RadioSelect,
        choices=[
            ("gentle", "Gentle: only the clearest tangents"),
            ("normal", "Normal"),
            ("strict", "Strict: more tangents, and more mistakes"),
        ],
    )

    def clean_text(self) -> str:
        if not count_words(self.cleaned_data["text"]):
            raise forms.ValidationError("The prompt needs some words.")
        return self.cleaned_data["text"]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        length = len(data.get("text", "")) + len(data.get("passage", ""))
        if length > MAX_PROMPT_CHARS:
            self.add_error(
                None,
                f"Prompt and passage have {length:,} characters together; the most is {MAX_PROMPT_CHARS:,}.",
            )
        if (data.get("min_words") or 0) > (data.get("max_words") or MAX_WORD_TARGET):
            self.add_error("max_words", "This must not be below the fewest words.")
        return data


class PointsForm(RevisedForm):
    points = TextField(
        label="Points to cover",
        required=False,
        help_text="One a line, as pupils will read them. Leave it empty to have none.",
    )

    def clean_points(self) -> list[str]:
        points = list_items(self.cleaned_data["points"])
        if len(points) > MAX_POINTS or any(len(point) > MAX_POINT_CHARS for point in points):
            raise forms.ValidationError(
                f"Give up to {MAX_POINTS} points of up to {MAX_POINT_CHARS} characters."
            )
        return points
