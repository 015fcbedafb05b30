import csv
import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from documents import grids
from documents.tables import MAX_UPLOAD_BYTES, read_rows, read_uploaded_rows
from scoring.errors import BadInput

HEADINGS = ["id", "prompt", "text"]
CELLS = [
    ["1", "Dogs, or cats?", ' I like dogs; they’re fun.\r\nZoë said "yes". '],
    ["2", "A café", "We met José Núñez | it rained."],
]
ROWS = [dict(zip(HEADINGS, cells, strict=True)) for cells in CELLS]


def essays(data, name="essays"):
    return read_uploaded_rows(data.encode() if isinstance(data, str) else data, name, HEADINGS[1:], ["id"])


def names(data):
    rows = read_uploaded_rows(data, "roster.csv", ["first_name", "last_name"])
    return [tuple(row.values()) for row in rows]


def separated(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book, data = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_separator_and_encoding_keeps_the_text_exactly(separator, encoding):
    assert essays(separated([HEADINGS, *CELLS], separator).encode(encoding)) == ROWS


@pytest.mark.parametrize(
    ("encoding", "pupils"),
    [
        ("utf-8-sig", [("Zoë", "O'Brien"), ("José", "Núñez")]),
        ("cp1252", [("Zoë", "O’Brien"), ("Søren", "Müller"), ("Émile", "Gonçalves")]),
        ("cp1254", [("Gülşen", "Aydın"), ("Barış", "Erdoğan")]),
        ("cp1250", [("Jiří", "Dvořák"), ("Šárka", "Černá")]),
        ("cp1257", [("Jānis", "Bērziņš"), ("Līga", "Kalniņa")]),
        ("cp1250", [("Łukasz", "Wałęsa"), ("Michał", "Kość")]),
        ("cp1251", [("Мария", "Иванова"), ("Дмитрий", "Соколов")]),
    ],
)
def test_names_from_a_spreadsheet_are_spelt_right(encoding, pupils):
    text = separated([("first_name", "last_name"), *pupils, ("", "")], ";")
    assert names(text.encode(encoding)) == pupils


def test_titles_blank_rows_other_headings_and_repeated_headings():
    headings = [" Essay ID", "Question", "ESSAY (required)"]
    rows = [["Class 5b, spring"], [], headings, CELLS[0], ["", " ", ""], headings, CELLS[1]]
    assert essays(separated(rows, ";")) == ROWS


def test_a_columns_own_name_wins_over_an_alias():
    assert essays("answer,text,prompt\nB,My essay,Pets") == [{"prompt": "Pets", "text": "My essay", "id": ""}]


def test_a_single_column_is_not_cut_at_commas():
    assert read_uploaded_rows(b"Name\nLee, Sam\n", "a.csv", ["name"]) == [{"name": "Lee, Sam"}]


@pytest.mark.parametrize(
    "text",
    ['prompt\ttext\nA story\t"Run," she said.\n', 'prompt, text\nA story, """Run,"" she said."\n'],
)
def test_tables_typed_by_hand(text):
    assert essays(text) == [{"prompt": "A story", "text": '"Run," she said.', "id": ""}]


def test_a_very_long_cell(tmp_path):
    text = "A long, long essay. " * 10_000
    (tmp_path / "long.csv").write_text(separated([["text"], [text]]))
    assert read_rows(tmp_path / "long.csv", ["text"]) == [{"text": text}]


@pytest.mark.parametrize(
    "text",
    [
        "\n\n".join(map(json.dumps, ROWS)),
        json.dumps(ROWS, indent=2),
        "```json\n" + "\n".join(json.dumps(row | {"id": int(row["id"])}) for row in ROWS) + "\n```",
    ],
)
def test_json(text):
    assert essays(text, "misnamed.csv") == ROWS


def test_a_line_separator_inside_a_json_string_does_not_end_the_row():
    assert essays('{"prompt": null, "text": "One\u2028two"}') == [
        {"prompt": "", "text": "One\u2028two", "id": ""}
    ]


def test_every_visible_sheet_with_the_columns_is_read():
    data = workbook(
        notes=[["Read me"]],
        first=[["Class 5a"], [], [None, *HEADINGS], [None, 1.0, "Pets", "One_x000D_\ntwo"]],
        hidden=[HEADINGS, [9, "Old", "Old"]],
        second=[HEADINGS, CELLS[1]],
    )
    assert essays(data) == [{"id": "1", "prompt": "Pets", "text": "One\r\ntwo"}, ROWS[1]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "is empty"),
        ("id;prompt;body\n1;a;b", "no column called text; found 'id', 'prompt', 'body'"),
        ("prompt,text\nPets,Dogs, cats and fish", "line 2 has 3 cells under 2 headings"),
        ('prompt,text\nPets,"Dogs\nRain,Wet', "line 2: a quotation mark is not closed"),
        ("prompt,text,text\nPets,One,Two", "two columns are called text"),
        ('{"prompt": "a", "text": "b"}\n{"prompt": "a"', "line 2 is not valid JSON"),
        ('{"prompt": "a", "text": "b"}\n{"prompt": "a"}', "line 2 has no column called text"),
        ('{"prompt": "a", "text": ["b"]}', "text must be text"),
        ("prompt,text\nCafé,Zoë’s café\n".encode() + b"a,caf\xe9", "first on line 3"),
        (b"%PDF-1.7", "is a PDF"),
        (b"\xd0\xcf\x11\xe0", "old or password-protected"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(data, message):
    with pytest.raises(BadInput, match=message):
        essays(data)


def test_a_missing_file(tmp_path):
    with pytest.raises(BadInput, match="Could not read"):
        read_rows(tmp_path / "absent.csv", ["text"])


def test_upload_limits(monkeypatch):
    with pytest.raises(BadInput, match="over 20 MB"):
        essays(b" " * (MAX_UPLOAD_BYTES + 1))
    with pytest.raises(BadInput, match="has 3 rows, and the limit is 2"):
        read_uploaded_rows(b"name\na\nb\nc", "a.csv", ["name"], most_rows=2)
    data = workbook(only=[HEADINGS, CELLS[1]])
    unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    monkeypatch.setattr(grids, "MAX_UNPACKED_BYTES", unpacked - 1)
    with pytest.raises(BadInput, match="unpacks to over"):
        essays(data)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(st.characters(codec="utf-8")), st.sampled_from(",;\t"))
def test_any_cell_comes_back_unaltered(text, separator):
    rows = essays(separated([HEADINGS, ["1", "Pets", text], CELLS[1]], separator))
    assert [row["text"] for row in rows] == [text, CELLS[1][2]]
