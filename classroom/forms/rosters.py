from base64 import b64decode, b64encode
from typing import Any

from django import forms
from django.core import signing

from accounts.fields import TextField, storable
from classroom.errors import Refused
from classroom.roster.questions import Interview
from classroom.roster.sheets import Sheet, ask_encoding, read_file, read_text
from documents import MAX_UPLOAD_BYTES
from scoring import BadInput

SALT = "classroom.roster"
MAX_PACKED_CHARS = 10_000_000  # it has to come back within one request
# Their answers decide which names there are, so a change to one is previewed again.
LAYOUT_TOPICS = ("encoding", "first_column", "last_column", "first_row", "group", "order", "comma_order")


class PastedField(TextField):
    def to_python(self, value: Any) -> str:
        """Keeps a tab at the start, which is an empty cell."""
        return storable(value or "")


class RosterForm(forms.Form):
    names = PastedField(
        label="Pupils' names",
        rows=8,
        required=False,
        help_text="One pupil a line, or paste from a spreadsheet. No email is needed.",
    )
    file = forms.FileField(
        label="Or choose a file",
        required=False,
        help_text="CSV, XLSX, XLS or ODS, as your school has it.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods"}),
    )

    def clean(self) -> None:
        if self.errors:
            return
        text, file = self.cleaned_data["names"], self.cleaned_data["file"]
        if bool(text.strip()) == bool(file):
            raise forms.ValidationError(f"Type some names or choose a file{', not both' if file else ''}.")
        try:
            data = file.read(MAX_UPLOAD_BYTES + 1) if file else b""
            encoding = ask_encoding(data, Interview({}))
            self.sheets = read_file(data, file.name, encoding) if file else read_text(text, "The list")
            # Where the accents are a guess, the bytes travel, so that she can choose another reading.
            self.packed = (
                _signed({"name": file.name, "data": b64encode(data).decode()})
                if encoding
                else pack(self.sheets)
            )
        except BadInput as error:
            raise forms.ValidationError(str(error)) from error


def pack(sheets: list[Sheet]) -> str:
    """The list travels in the preview page, so the server keeps nothing of one that is abandoned."""
    return _signed([vars(sheet) for sheet in sheets])


def _signed(content: object) -> str:
    packed = signing.dumps(content, salt=SALT, compress=True)
    if len(packed) > MAX_PACKED_CHARS:
        raise BadInput("The list has a great deal besides names. Keep only the columns with names.")
    return packed


def unpack(packed: str, interview: Interview | None = None) -> list[Sheet]:
    try:
        content = signing.loads(packed, salt=SALT)
    except signing.BadSignature as error:
        raise Refused("That preview is too old. Choose the list again.") from error
    if isinstance(content, list):
        return [Sheet(**fields) for fields in content]
    data = b64decode(content["data"])
    return read_file(data, content["name"], ask_encoding(data, interview or Interview({})))


def layout_of(interview: Interview) -> str:
    return repr([one.answer for one in interview.questions.values() if one.topic in LAYOUT_TOPICS])
