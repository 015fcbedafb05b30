from typing import Any

from django import forms

from accounts.fields import LineField, TextField
from accounts.models import User
from accounts.revisions import RevisedForm
from classroom import access
from classroom.library.content import BadField
from classroom.library.starters import starters
from classroom.models import LibraryItem
from essays.content import from_data
from jobs.models import Priority
from lms.addresses import is_private, origin_of
from lms.messages import identifier
from lms.models import MAX_ID_CHARS

MAX_TOP_MARK = 1_000
MAX_LIST_CHARS = 4_000


def require_https(url: str) -> None:
    if not is_private(url):
        raise forms.ValidationError("Give a whole address that begins with https://")


class SitesField(TextField):
    def __init__(self) -> None:
        advice = (
            "The one that teachers open, such as https://moodle.example.org. Canvas has more: one a line."
        )
        super().__init__(label="The LMS's address", rows=2, max_length=MAX_LIST_CHARS, help_text=advice)

    def clean(self, value: Any) -> str:
        urls = super().clean(value).split()
        for url in urls:
            require_https(url)
        return "\n".join(dict.fromkeys(map(origin_of, urls)))


class InviteForm(forms.Form):
    name = LineField(max_length=80, help_text="As teachers know it, such as Moodle.")
    sites = SitesField()


class PlatformForm(RevisedForm):
    name = LineField(max_length=80, help_text="As teachers know it, such as Moodle.")
    sites = SitesField()
    issuer = LineField(max_length=MAX_ID_CHARS, help_text="Moodle calls it the platform ID.")
    client_id = LineField(label="Client ID", max_length=MAX_ID_CHARS)
    deployments = TextField(
        label="Deployment IDs", rows=2, required=False, max_length=MAX_LIST_CHARS, help_text="One a line."
    )
    keys_url = LineField(label="Public key set address", validators=[require_https])
    token_url = LineField(label="Access token address", validators=[require_https])
    login_url = LineField(label="Authentication request address", validators=[require_https])
    audience = LineField(
        label="Token audience",
        required=False,
        max_length=MAX_ID_CHARS,
        help_text="Only if the LMS names one.",
    )
    is_on = forms.BooleanField(label="People can come in from this LMS", required=False, initial=True)

    def platform_fields(self) -> dict[str, Any]:
        lines = {name: self.cleaned_data[name].splitlines() for name in ("sites", "deployments")}
        lists = {
            name: [one for line in found if (one := identifier(line.strip()))]
            for name, found in lines.items()
        }
        return self.cleaned_data | lists


class TaskForm(forms.Form):
    top_mark = forms.IntegerField(
        min_value=1,
        max_value=MAX_TOP_MARK,
        initial=10,
        required=False,
        help_text="Leave it empty to keep marks out of the gradebook.",
    )


class PickForm(TaskForm):
    task = forms.ChoiceField()
    field_order = ["task"]

    def __init__(self, teacher: User, data: Any) -> None:
        super().__init__(data, prefix="pick")
        self.teacher = teacher
        self.own = {str(item.pk): item for item in access.library(teacher, LibraryItem)}
        groups: dict[str, list[tuple[str, str]]] = {}
        for key, item in self.own.items():
            groups.setdefault("Your library", []).append((key, item.title))
        for slug, starter in starters().items():
            groups.setdefault(f"Ready-made: {starter.age_label}", []).append(
                (f"starter-{slug}", starter.title)
            )
        self.fields["task"].choices = [("", "Choose one"), *groups.items()]  # type: ignore[attr-defined]

    def item(self) -> LibraryItem | None:
        key = self.cleaned_data["task"]
        return self.own.get(key) or starters()[key.removeprefix("starter-")].copy_for(self.teacher)


class WriteForm(TaskForm):
    title = LineField()
    text = TextField(label="What should pupils write?", rows=4)
    field_order = ["title", "text"]

    def __init__(self, teacher: User, data: Any) -> None:
        super().__init__(data, prefix="write")
        self.teacher = teacher

    def item(self) -> LibraryItem | None:
        """None if the library's own limits refuse it; the form then says why."""
        content = {name: self.cleaned_data[name] for name in ("title", "text")}
        try:
            return from_data(self.teacher, content, Priority.WAITING_USER)
        except BadField as error:
            self.add_error(error.field if error.field in self.fields else None, error.cause)
            return None
