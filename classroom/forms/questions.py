"""What a teacher is asked before a change to an assignment has an effect that she may not expect."""

from collections.abc import Sequence

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.text import get_text_list

from accounts.models import User
from accounts.receipts import TOKEN_FIELD
from classroom import rescaling
from classroom.models import Assignment, LibraryItem, SchoolClass

MOST_NAMED = 5


class Questions(forms.Form):
    """Valid once each is answered. Only a page is asked: a program that posts the form could not answer."""

    def __init__(self, sent: QueryDict) -> None:
        super().__init__(sent, prefix="sure")

    def _ask(self, name: str, label: str, choices: Sequence[tuple[str, str]]) -> None:
        if TOKEN_FIELD not in self.data:
            return
        self.fields[name] = forms.ChoiceField(
            label=label,
            choices=choices,
            widget=forms.RadioSelect,
            error_messages={"required": "Nothing is saved yet. Answer this, or change the form."},
        )

    def about_repeats(self, item: LibraryItem, classes: Sequence[SchoolClass]) -> None:
        has_it = [str(one) for one in classes if one.assignments.filter(item=item, deleted_at=None).exists()]
        if has_it:
            label = f"This is already assigned to {get_text_list(has_it, 'and')}"
            self._ask("repeat", label, [("yes", "Assign it a second time, as new work")])

    def about_marks(self, assignment: Assignment, scale: str) -> None:
        if choices := rescaling.choices(assignment, scale):
            self._ask(
                "marks", "Some work is marked on the old scale. What should become of those marks?", choices
            )

    def about_left_out(self, assignment: Assignment, pupils: Sequence[User]) -> None:
        begun = assignment.works.filter(
            Q(active_at__isnull=False) | ~Q(mark=""), pupil__classes=assignment.school_class
        )
        if not assignment.is_for_everyone:
            begun = begun.filter(pupil__in=assignment.chosen_pupils.all())
        names = (
            [str(work.pupil) for work in begun.exclude(pupil__in=pupils).select_related("pupil")]
            if pupils
            else []
        )
        if names:
            if len(names) > MOST_NAMED:
                names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} others"]
            label = f"This would hide the work and marks of {get_text_list(names, 'and')}"
            self._ask("left_out", label, [("yes", "Leave them out. It all comes back if I tick them again")])
