"""Files that would stall or end a process are refused, and untidy real ones are read.

benchmarks/costly_files.py has more, and measures them.
"""

import io
import json
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from openpyxl import Workbook
from PIL import ExifTags, Image

from classroom.errors import Refused
from classroom.library.files import import_items
from classroom.library.pictures import clean_picture
from classroom.roster.sheets import read_file
from classroom.rubrics.reading import read_rubric
from documents import BadInput, Cause, Member, Unreadable, has_too_many_values, read_essays, unpack
from documents.grids import workbook_sheets
from documents.limits import MAX_JSON_VALUES
from documents.pdf import read_pdf
from documents.word import read_docx
from essays.piles import reading
from jobs.models import Job
from jobs.runner import run_due_jobs, run_next_job
from tests import costly_files as make
from tests.costly_files import HEAP, LAST_ROW, MB

EMPTY_PARAGRAPHS = make.docx("<w:p/>" * 2_000_000)
REFUSED = {
    "empty paragraphs": (read_docx, lambda: EMPTY_PARAGRAPHS, "too much in it"),
    "fewer of them": (
        read_essays,
        lambda: make.open_document("text", "<text:p/>" * 60_000),
        "too much in it",
    ),
    "attributes": (read_docx, lambda: make.docx('<w:b a="" b="" c="" d=""/>' * 400_000), "too much in it"),
    "nesting": (read_docx, lambda: make.docx("<w:sdt>" * 9_000 + "</w:sdt>" * 9_000), "damaged"),
    "entities": (read_essays, lambda: make.docx(make.paragraph("&e9;"), make.LAUGHS), "damaged|no words"),
    "rectangles": (read_pdf, lambda: make.pdf(b"0 0 1 1 re f\n" * 2_000_000), "too much in it"),
    "pages": (read_pdf, lambda: make.pdf(make.printed(b"Dogs."), pages=2_000), "too long"),
    "repeats": (
        workbook_sheets,
        lambda: make.ods(make.ods_row("a", down=LAST_ROW, across=90)),
        "too many rows",
    ),
    "corners": (workbook_sheets, lambda: make.xls({(0, 0): "a", (65_535, 255): "b"}), "too far apart"),
    "commas": (read_essays, lambda: b"name,text\n" + b"," * 2 * MB + b"a", "too many rows or cells"),
    "rows": (read_essays, lambda: b"name,text\n" + b"a,b\n" * MB, "over 1,000 rows"),
    "roster rows": (read_file, lambda: make.xlsx(make.roster_rows(6_000)), "over 5,000 rows"),
    "one bomb": (unpack, lambda: make.packed({"a.txt": bytes(101 * MB)}), "over 100 MB when unpacked"),
    "entries": (unpack, lambda: make.packed({"a": b"PK\x01\x02" * 60_000}, 0), "too many files"),
    "marks": (read_rubric, lambda: f"Criterion,{HEAP},B\nIdeas,a,b".encode(), "200 characters"),
}


@pytest.mark.parametrize(("reader", "made", "cause"), REFUSED.values(), ids=REFUSED)
def test_the_reader_itself_refuses(reader, made, cause):
    with pytest.raises((BadInput, Refused), match=cause):
        reader(made(), "It")


def test_a_file_that_unpacks_too_big_is_named_and_the_rest_go_on():
    data = make.with_false_sizes(make.packed({"big.txt": bytes(21 * MB), "al.txt": "Dogs."}))
    assert unpack(data, "a.zip") == [Member("big.txt", problem=Cause.TOO_BIG), Member("al.txt", b"Dogs.")]


@pytest.mark.parametrize(
    "rows",
    [
        lambda: make.roster_rows(500, '<c r="XFD{0}" s="0"/>'),
        lambda: make.roster_rows(500, make.cell("XFD{0}", "x")),
        lambda: [*make.roster_rows(500), make.row(LAST_ROW, more=make.cell("XFD{0}", " "))],
        lambda: [*make.roster_rows(500), make.row(LAST_ROW, " ")],
        lambda: [
            *make.roster_rows(500),
            f"<row{' ' * 2**10}/>" * 101 * 2**10,
        ],  # as large as Excel's blank rows
    ],
)
def test_a_roster_with_stray_cells_reads_like_a_clean_one(rows):
    [clean] = read_file(make.xlsx(make.roster_rows(500)), "It")
    assert read_file(make.xlsx(rows()), "It") == [clean] and len(clean.rows) == 500


def test_every_kind_of_value_keeps_its_place_beside_a_stray_cell():
    book = Workbook()
    book.active["C3"] = "<c> & </c>"
    book.active.append([date(2024, 2, 1), 1.5, 7, True, None, " Zoë\n", "=1/0", "#N/A"])
    book.create_sheet("Other").append(["a", "b"])
    book.save(clean := io.BytesIO())
    book.active["XFD1048576"] = "x"
    book.save(stray := io.BytesIO())
    sheets = workbook_sheets(stray.getvalue(), "It")
    assert sheets == workbook_sheets(clean.getvalue(), "It")
    assert sheets["Sheet"][1] == (4, ["2024-02-01", "1.5", "7", "TRUE", "", " Zoë\n"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_values_are_counted_in_json_and_commas_in_its_texts_are_not(encoding):
    assert has_too_many_values(json.dumps(["\\", '"', *[[]] * MAX_JSON_VALUES]).encode(encoding))
    assert not has_too_many_values(json.dumps(["\\", '",[{' * MAX_JSON_VALUES]).encode(encoding))


def test_a_library_file_of_empty_lists(school):
    data = b'{"format": "draftlight-library", "version": 1, "items": [%b[]]}' % (b"[]," * MAX_JSON_VALUES)
    with pytest.raises(Refused, match="far more in it"):
        import_items(school.teacher, data, "It")


def test_a_large_picture_is_reduced_whole_and_upright():
    image = Image.new("RGBA", (4_003, 3_001), (0, 0, 0, 0))
    image.paste("red", (0, 0, 2_000, 3_001))
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6  # its left side is the top
    image.save(data := io.BytesIO(), "PNG", exif=exif, compress_level=1)
    shown = Image.open(io.BytesIO(clean_picture(data.getvalue()).data))
    assert shown.size == (1_200, 1_600)
    assert shown.crop((0, 0, 1_200, 790)).getcolors() == [(1_200 * 790, (255, 0, 0))]
    assert shown.crop((0, 810, 1_200, 1_600)).getcolors() == [(1_200 * 790, (255, 255, 255))]


def test_a_pupil_is_told_in_her_own_words(school, client_for):
    sent = {"file": SimpleUploadedFile("mine.docx", EMPTY_PARAGRAPHS), "replaced": "Mine."}
    page = client_for(school.pupil).post(reverse("upload_own_file", args=[school.work.pk]), sent)
    assert "too much in it, so we cannot open it. Copy your words" in page.text


def test_a_pile_of_costly_files_is_given_up(school):
    Job.objects.all().delete()
    files = [Member(f"{number}.docx", EMPTY_PARAGRAPHS) for number in range(reading.MOST_COSTLY_FILES + 2)]
    pile = reading.start_pile(school.assignment, [Member("al.txt", b"Dogs."), *files])
    run_due_jobs()
    assert pile.essays.get(problem="").text == "Dogs."
    assert pile.essays.filter(problem__endswith=Cause.NOT_TRIED.value).count() == 2


def test_a_file_of_a_pile_is_kept_while_the_server_is_busy(school, monkeypatch):
    def busy(data, name):
        raise Unreadable(name, Cause.BUSY)

    Job.objects.all().delete()
    monkeypatch.setattr(reading, "read_essays", busy)
    pile = reading.start_pile(school.assignment, [Member("al.txt", b"Dogs.")])
    assert run_next_job()
    assert pile.files.exists() and not pile.essays.exists()
