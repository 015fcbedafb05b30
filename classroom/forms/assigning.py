from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone

from accounts.fields import LineField
from accounts.revisions import RevisedForm
from classroom.errors import Refused
from classroom.kinds import WorkKind
from classroom.models import Assignment, SchoolClass
from classroom.scales import Scale
from scoring import HINT_KINDS

MAX_TRY_LIMIT = 99
MAX_MINUTES = 600


def local_time_field(label: str, help_text: str = "") -> forms.DateTimeField:
    return forms.DateTimeField(
        label=label,
        required=False,
        help_text=help_text,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        error_messages={
            "ambiguous_timezone": "The clocks change at that time. Choose an hour earlier or later."
        },
    )


class RulesForm(RevisedForm):
    """What holds for every class that gets the assignment."""

    try_limit = forms.IntegerField(required=False, min_value=1, max_value=MAX_TRY_LIMIT)
    scale = LineField(
        label="Marking scale",
        required=False,
        max_length=200,
        help_text="The top mark, such as 10, or your grades, such as A, B, C.",
    )
    holds_feedback = forms.BooleanField(
        label="Hold feedback back, as for a test",
        required=False,
        help_text="Pupils get none until you return or release their work.",
    )
    time_limit = forms.IntegerField(
        label="Time limit, in minutes",
        required=False,
        min_value=1,
        max_value=MAX_MINUTES,
        help_text="From when each pupil starts. Give some more time in their cell under Due.",
    )
    notes_pastes = forms.BooleanField(label="Note large pastes", required=False, help_text="Pupils are told.")
    hint_kinds = forms.MultipleChoiceField(
        label="Hints for pupils",
        choices=[(kind, kind.capitalize()) for kind in HINT_KINDS],
        initial=HINT_KINDS,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="They get none in a test. You see every kind when you mark.",
    )
    word_level = forms.ChoiceField(
        label="Words that may help", choices=Assignment.WordLevel, initial="any", required=False
    )

    def __init__(self, kind: WorkKind, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["try_limit"].label = f"Limit on {kind.try_noun}"
        # A sender that knows nothing of these two sends no level, and must not turn the hints off.
        if not kind.gives_hints or (self.is_bound and "word_level" not in self.data):
            del self.fields["hint_kinds"], self.fields["word_level"]

    def clean_word_level(self) -> str:
        return self.cleaned_data["word_level"] or Assignment.WordLevel.ANY

    def clean_scale(self) -> str:
        try:
            Scale.parse(self.cleaned_data["scale"])
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return self.cleaned_data["scale"]


class ScheduleForm(RevisedForm):
    """When, and for whom, in one class."""

    opens_at = local_time_field("Opens")
    due_at = local_time_field("Due")
    pupils = forms.TypedMultipleChoiceField(
        label="Pupils",
        required=False,
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        help_text="With none ticked, it is for everyone.",
    )

    def __init__(self, school_class: SchoolClass, data: Any, **options: Any) -> None:
        super().__init__(data, prefix=f"class-{school_class.pk}", **options)
        self.school_class = school_class
        self.members = {pupil.pk: pupil for pupil in school_class.pupils.all()}
        self.fields["pupils"].choices = [(pk, str(pupil)) for pk, pupil in self.members.items()]  # type: ignore[attr-defined]

    def clean_pupils(self) -> list[Any]:
        return [self.members[pk] for pk in self.cleaned_data["pupils"]]

    def clean(self) -> None:
        opens_at, due_at = self.cleaned_data.get("opens_at"), self.cleaned_data.get("due_at")
        if due_at and due_at <= (opens_at or timezone.now()):
            self.add_error("due_at", "This must come after it opens.")


class ExtensionForm(RevisedForm):
    until = local_time_field("Due for this pupil", "Leave it empty to use the class's due time.")
    is_excused = forms.BooleanField(label="Excuse this pupil from it", required=False)
    extra_minutes = forms.IntegerField(
        label="Extra minutes",
        required=False,
        min_value=0,
        max_value=MAX_MINUTES,
        help_text="Added to the assignment's time limit.",
    )

    def __init__(self, *args: Any, class_due_at: datetime | None = None, **options: Any) -> None:
        super().__init__(*args, **options)
        self.class_due_at = class_due_at

    def clean_until(self) -> datetime | None:
        until = self.cleaned_data["until"]
        if until and self.class_due_at and until < self.class_due_at and "until" in self.changed_data:
            raise forms.ValidationError("That is before the class's due time, and nobody gets less.")
        return until
