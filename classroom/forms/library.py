from django import forms


class ImportForm(forms.Form):
    file = forms.FileField(
        help_text="A file exported from Draftlight (JSON), or a spreadsheet of prompts (XLSX or CSV).",
        error_messages={"required": "Choose a file first.", "empty": "This file is empty."},
        widget=forms.FileInput({"accept": ".json,.csv,.tsv,.txt,.xlsx,.xls,.ods"}),
    )
