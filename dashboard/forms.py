from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings

from accounts.fields import LineField
from accounts.models import MAX_NAME_CHARS, User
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
