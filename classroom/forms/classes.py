from datetime import date
from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.utils import timezone

from accounts.fields import LineField
from accounts.forms import MIN_PUPIL_PASSWORD_CHARS, NameForm, new_password_field
from accounts.models import Role, User
from accounts.revisions import RevisedForm
from classroom.classes import class_with_code
from classroom.models import MAX_TITLE_CHARS, Assignment, SchoolClass

MAX_TARGET_CHARS = 240  # two lines of a report
MAX_DAYS_AWAY = 2 * 365  # further off is a slip in the year


class ClassForm(RevisedForm):
    name = LineField(label="Class name", max_length=MAX_TITLE_CHARS, help_text="For example: Year 5 English")


class TargetForm(RevisedForm):
    target = LineField(
        max_length=MAX_TARGET_CHARS,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="One next step, in words for the pupil. They see it at once, and it is on their report.",
    )


class PupilNameForm(RevisedForm, NameForm):
    pass


class AccountField(forms.ModelChoiceField):
    def label_from_instance(self, user: User) -> str:
        return f"{user.name} ({user.username})"


class CoTeacherForm(forms.Form):
    def __init__(self, school_class: SchoolClass, data: Any) -> None:
        super().__init__(data)
        staff = User.objects.filter(is_active=True, role__in=[Role.TEACHER, Role.ADMIN])
        self.colleagues = staff.exclude(classes_taught=school_class)
        self.fields["teacher"] = AccountField(self.colleagues, label="Add a teacher", empty_label="Choose…")


class MergeForm(forms.Form):
    def __init__(self, classmates: QuerySet[User], data: Any) -> None:
        super().__init__(data)
        self.fields["spare"] = AccountField(classmates, label="Their other account", empty_label="Choose…")


class OtherClassForm(forms.Form):
    def __init__(self, others: QuerySet[SchoolClass], data: Any) -> None:
        super().__init__(data)
        self.fields["target"] = forms.ModelChoiceField(others, label="Class", empty_label="Choose…")

    @property
    def chosen(self) -> SchoolClass:
        return cast(SchoolClass, self.cleaned_data["target"])


class ReuseForm(OtherClassForm):
    first_day = forms.DateField(
        label="The first one opens on",
        initial=timezone.localdate,
        help_text="The others follow as far apart as they were. You can change each one later.",
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )

    def __init__(self, others: QuerySet[SchoolClass], earlier: QuerySet[Assignment], data: Any) -> None:
        super().__init__(others, data)
        self.fields["assignments"] = forms.ModelMultipleChoiceField(
            earlier,
            initial=list(earlier.filter(is_for_everyone=True)),
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tick at least one."},
        )
        self.order_fields(["target"])

    def clean_first_day(self) -> date:
        if abs((self.cleaned_data["first_day"] - timezone.localdate()).days) > MAX_DAYS_AWAY:
            raise forms.ValidationError("That is over two years from today. Check the year.")
        return self.cleaned_data["first_day"]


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
