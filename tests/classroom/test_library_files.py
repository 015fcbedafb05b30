import io
import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from openpyxl import Workbook

from classroom.library.files import MAX_ITEMS, ImportRefused, import_items
from classroom.library.items import content_of
from essays.models import Prompt
from essays.prompts import edit_prompt
from jobs.models import Job, Priority
from paraphrase.exercises import create_exercise, edit_exercise, set_model_answer

PROMPT = {"kind": "prompt", "title": "Rain", "text": "Describe a storm."}
EXERCISE = {"kind": "exercise", "title": "Owls", "sentences": ["Owls hunt."]}
EDITS = {
    "text": "Describe Zoë’s café.\nWhat is sold?",
    "passage": "It opens at six.",
    "min_words": 20,
    "max_words": 90,
    "strictness": "strict",
    "pinned_words": ["cake"],
    "added_words": ["crème brûlée"],
    "removed_words": ["pub"],
    "points": [],
}


def library_file(*entries, **header):
    return json.dumps({"format": "draftlight-library", "version": 1, "items": entries} | header).encode()


def upload(client, data):
    return client.post(reverse("import_library"), {"file": SimpleUploadedFile("a.json", data)}, follow=True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_export_imports_with_nothing_lost(school, client_for, encoding):
    edit_prompt(school.prompt, **EDITS)
    exercise = create_exercise(school.teacher, "Owls", ["Retired.", "Owls hunt."])
    edit_exercise(exercise, "Owls", ["Mice hide.", "Owls hunt."], "At night. Owls hunt.", ["owls"])
    set_model_answer(exercise.sentences.get(text="Owls hunt."), "Owls catch prey.")
    exported = client_for(school.teacher).get(reverse("export_library")).text

    assert "Imported 2 items" in upload(client_for(school.other_teacher), exported.encode(encoding)).text
    assert [content_of(item) for item in school.other_teacher.library_items.order_by("pk")] == [
        {"title": "Pets", **EDITS},
        {
            "title": "Owls",
            "passage": "At night. Owls hunt.",
            "kept_terms": ["owls"],
            "sentences": [
                {"text": "Mice hide.", "model_answer": ""},
                {"text": "Owls hunt.", "model_answer": "Owls catch prey."},
            ],
        },
    ]


def test_one_item_is_exported_under_its_title(school, client_for):
    edit_prompt(school.prompt, 'My "pets"/toys')
    response = client_for(school.teacher).get(reverse("export_item", args=[school.prompt.pk]))
    assert response["Content-Disposition"] == 'attachment; filename="my-petstoys.json"'
    assert [item["points"] for item in response.json()["items"]] == [None]


def test_the_manuals_example_imports_behind_pupils_checks(school):
    manual = (Path(__file__).parents[2] / "docs/library.md").read_text(encoding="utf-8")
    example = manual.split("```json")[1].split("```")[0]
    assert len(import_items(school.teacher, example.encode(), "a.json")) == 2
    assert Job.objects.latest("pk").priority == Priority.BULK


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (PROMPT | {"text": " "}, "“Rain”: text: This is missing"),
        (PROMPT | {"text": ["a"]}, "text must be text"),
        (PROMPT | {"title": "x" * 121}, "at most 120 characters"),
        (PROMPT | {"passage": "x" * 30_000}, "the most is 30,000"),
        (PROMPT | {"min_words": 9, "max_words": 5}, "max_words: This must not be below"),
        (PROMPT | {"min_words": {"a": 1}}, "min_words: Enter a whole number"),
        (PROMPT | {"strictness": "harsh"}, "gentle, normal or strict"),
        (PROMPT | {"points": [f"Point {n}" for n in range(13)]}, "up to 12 points"),
        (PROMPT | {"added_words": "rain"}, "added_words must be a list"),
        (PROMPT | {"added_words": [f"w{n}" for n in range(61)]}, "up to 60 top words"),
        (PROMPT | {"pinned_words": ["w" * 41]}, "over 40 letters"),
        (PROMPT | {"pasage": "x"}, "“pasage” is not a field"),
        (PROMPT | {"kind": []}, "kind must be prompt or exercise"),
        (EXERCISE | {"sentences": []}, "“Owls”: sentences must be a list of 1 to 30"),
        (EXERCISE | {"sentences": ["Fine.", "?"]}, "sentence 2: text has no words"),
        (EXERCISE | {"sentences": [{"text": "A b.", "model_answer": "x" * 2001}]}, "the most is 2,000"),
        (EXERCISE | {"kept_terms": ["x" * 1001]}, "kept_terms: Ensure"),
        (7, "must be an object"),
    ],
)
def test_one_faulty_item_is_named_and_nothing_is_imported(school, client_for, entry, cause):
    response = upload(client_for(school.other_teacher), library_file(PROMPT, entry, EXERCISE))
    (problem,) = response.context["problems"]
    assert problem.startswith("Item 2") and cause in problem
    assert not school.other_teacher.library_items.exists()


FAULTY_FILES = {
    "newer Draftlight": library_file(PROMPT, version=3),
    'needs "version"': library_file(PROMPT, version=None),
    "not a library file": library_file(PROMPT, format="other"),
    "not valid JSON": library_file(PROMPT)[:-5],
    "nothing in it": library_file(),
    "the most is 1,000": library_file(*[PROMPT] * (MAX_ITEMS + 1)),
    "And 2 more": library_file(*[{}] * 12),
    "damaged": b'{"items": ' + b"[" * 100_000,
    "line 1 is not valid JSON": b"// Autumn\n" + library_file(PROMPT),
    "“A storm”: Most words: Enter a whole number": b"prompt,word limit\nA storm,lots\n",
    "is a PDF": b"%PDF-1.7",
    "no column called prompt": b"name,age\nZoe,9\n",
}


@pytest.mark.parametrize("cause", FAULTY_FILES)
def test_a_faulty_file_is_refused_with_its_cause(school, cause):
    with pytest.raises(ImportRefused, match=cause):
        import_items(school.teacher, FAULTY_FILES[cause], "file")


@pytest.mark.parametrize("cell", ["1000", "1000.0", "1,000", "1.000", "1\u00a0000"])
def test_a_thousand_words_is_read_however_it_is_written(school, cell):
    (prompt,) = import_items(school.teacher, f"prompt;max\nA storm;{cell}".encode(), "a.csv")
    assert content_of(prompt)["max_words"] == 1000


@pytest.mark.parametrize("as_workbook", [False, True])
def test_prompts_come_from_a_spreadsheet(school, as_workbook):
    rows = [
        ["Autumn term"],
        ["Title", "Writing prompt", "Most words", "Highlighting", "Points to cover", "Top words"],
        ["Café", "Describe a café.", 80, "Gentle", "The food; The people", "menu, waiter"],
        ["", "Describe a storm.", "", "", "", ""],
    ]
    data = "\r\n".join("\t".join(map(str, row)) for row in rows).encode("cp1252")
    if as_workbook:
        workbook, saved = Workbook(), io.BytesIO()
        for row in rows:
            workbook.active.append(row)
        workbook.save(saved)
        data = saved.getvalue()
    cafe, storm = import_items(school.teacher, data, "prompts")
    version = Prompt.objects.get(title="Café").current_version()
    assert (version.text, version.max_words, version.strictness) == ("Describe a café.", 80, "gentle")
    assert content_of(cafe)["points"] == ["The food", "The people"]
    assert version.added_words == ["menu", "waiter"]
    assert (storm.title, content_of(storm)["points"]) == ("Describe a storm.", None)
