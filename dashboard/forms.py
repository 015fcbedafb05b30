from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings

from accounts.fields import LineField
from accounts.models import MAX_HELP_LINE_CHARS, MAX_NAME_CHARS, School, User
from accounts.revisions import RevisedForm
from classroom import access


@cache
def _zones() -> list[tuple[str, str]]:
    names = sorted(available_timezones() - {"Factory", "localtime"})
    return [(name, name.replace("_", " ")) for name in names]


class SchoolForm(RevisedForm):
    name = LineField(
        label="School's name",
        help_text="Shown on the sign-in page, and at the top of every page.",
        max_length=MAX_NAME_CHARS,
        required=False,
    )
    time_zone = forms.ChoiceField(
        help_text="For due times, exports and the nightly backup. A due time that is set keeps its moment.",
        choices=lambda: [("", f"As on the server ({settings.TIME_ZONE})"), *_zones()],
        required=False,
    )
    spelling = forms.ChoiceField(
        choices=School.Spelling, required=False, help_text="For hints on new checks."
    )
    # A choice, since a sender that leaves a tick box out would turn it off unawares.
    notices_concerns = forms.TypedChoiceField(
        label="Ask teachers to read what may tell of harm",
        help_text="It misses things, and replaces nobody's reading. Pupils are never told of it.",
        choices=[("True", "On"), ("False", "Off")],
        coerce=lambda choice: choice == "True",
        required=False,
    )
    help_line = LineField(
        label="Whom pupils can talk to",
        help_text="Every pupil always sees it, such as “Worried about something? Talk to the school nurse.”",
        max_length=MAX_HELP_LINE_CHARS,
        required=False,
    )

    def settings(self) -> dict[str, Any]:
        """Those that were sent, besides the name and the time zone."""
        chosen = [name for name in ("spelling", "notices_concerns") if self.data.get(name)]
        return {name: self.cleaned_data[name] for name in (*chosen, "help_line") if name in self.data}


class TeacherField(forms.ModelChoiceField):
    def label_from_instance(self, teacher: Any) -> str:
        return f"{teacher} ({teacher.username})"


class HandOverForm(forms.Form):
    teacher = TeacherField(None, label="New teacher", empty_label="Choose a teacher")
    keeps_others = forms.BooleanField(label="Its present teachers keep it too", required=False)

    def __init__(self, admin: User, *args: Any) -> None:
        super().__init__(*args)
        field: Any = self.fields["teacher"]
        field.queryset = access.all_staff(admin).filter(is_active=True)


class EraseForm(forms.Form):
    username = LineField(widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}))

    def __init__(self, pupil: User, *args: Any) -> None:
        super().__init__(*args)
        self.pupil = pupil
        self.fields["username"].label = f"To confirm, type their username: {pupil.username}"

    def clean_username(self) -> None:
        if self.cleaned_data["username"].lower() != self.pupil.username:
            raise forms.ValidationError("That is not their username. Nothing is erased.")
