from django import forms

from accounts.fields import LineField, TextField
from accounts.forms import MIN_PUPIL_PASSWORD_CHARS, NameForm, new_password_field
from accounts.models import MAX_NAME_CHARS
from classroom.classes import PupilName, class_with_code
from classroom.models import MAX_TITLE_CHARS, SchoolClass

MAX_NAMES_AT_ONCE = 200


class ClassForm(forms.Form):
    name = LineField(label="Class name", max_length=MAX_TITLE_CHARS, help_text="For example: Year 5 English")


class AddPupilsForm(forms.Form):
    names = TextField(label="Pupils' names", rows=10, help_text="One pupil a line. No email is needed.")

    def clean_names(self) -> list[PupilName]:
        lines = [line for line in self.cleaned_data["names"].splitlines() if any(map(str.isalpha, line))]
        if not 0 < len(lines) <= MAX_NAMES_AT_ONCE:
            raise forms.ValidationError(f"Give between 1 and {MAX_NAMES_AT_ONCE} names.")
        for line in lines:
            if len(line) > MAX_NAME_CHARS:
                raise forms.ValidationError(
                    f"“{line[:30]}…” is too long. Put each pupil on a line of their own."
                )
        return [PupilName.parse(line) for line in lines]


class JoinCodeForm(forms.Form):
    code = LineField(
        label="Class code",
        help_text="Your teacher will give you this.",
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )

    def clean_code(self) -> SchoolClass:
        school_class = class_with_code(self.cleaned_data["code"])
        if school_class is None:
            raise forms.ValidationError("No class has that code. Check each letter, or ask your teacher.")
        return school_class


class JoinAsNewPupilForm(NameForm, JoinCodeForm):
    password = new_password_field(MIN_PUPIL_PASSWORD_CHARS)
    field_order = ["code"]
