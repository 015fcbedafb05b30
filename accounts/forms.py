from typing import Any

from django import forms
from django.contrib.auth.password_validation import CommonPasswordValidator
from django.core.validators import RegexValidator

from accounts.fields import LineField
from accounts.models import MAX_NAME_CHARS, User

MIN_STAFF_PASSWORD_CHARS = 10
MIN_PUPIL_PASSWORD_CHARS = 6
VERBATIM = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


def new_password_field(min_length: int, label: str = "Choose a password") -> forms.CharField:
    return forms.CharField(
        label=label,
        min_length=min_length,
        help_text=f"Use {min_length} or more letters or numbers.",
        widget=forms.PasswordInput({"autocomplete": "new-password", **VERBATIM}),
    )


def staff_password_field(label: str = "Choose a password") -> forms.CharField:
    field = new_password_field(MIN_STAFF_PASSWORD_CHARS, label)
    field.validators.append(lambda password: CommonPasswordValidator().validate(password))
    return field


class SignInForm(forms.Form):
    username = LineField(widget=forms.TextInput({"autofocus": True, "autocomplete": "username", **VERBATIM}))
    password = forms.CharField(widget=forms.PasswordInput({"autocomplete": "current-password", **VERBATIM}))


class NameForm(forms.Form):
    first_name = LineField(max_length=MAX_NAME_CHARS)
    last_name = LineField(max_length=MAX_NAME_CHARS, required=False)


class StaffAccountForm(NameForm):
    username = LineField(
        label="Choose a username",
        max_length=60,
        validators=[
            RegexValidator(r"^[A-Za-z0-9._@-]+$", "Use the letters a to z, numbers and . _ - @ only.")
        ],
        widget=forms.TextInput({"autocomplete": "username", **VERBATIM}),
    )
    password = staff_password_field()

    def clean_username(self) -> str:
        username = self.cleaned_data["username"].lower()
        if User.objects.filter(username=username).exists():
            raise forms.ValidationError("Someone already has that username. Choose another.")
        return username


class NewPasswordForm(forms.Form):
    password = staff_password_field("New password")


class ChangePasswordForm(forms.Form):
    current = forms.CharField(
        label="Your password now", widget=forms.PasswordInput({"autocomplete": "current-password"})
    )
    password = staff_password_field("New password")

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def clean_current(self) -> None:
        if not self.user.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError("That is not your password.")
