import csv
import io
from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from openpyxl import load_workbook

from classroom import assigning, marking
from classroom import work as works
from classroom.reports.gradebook import gradebook
from essays import submissions
from tests.actions import write
from tests.texts import FOCUSED_ESSAY


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def hand_in(work, text=FOCUSED_ESSAY):
    write(work, text)
    return submissions.hand_in(work)


@pytest.fixture
def download(school, client_for):
    def get(extension):
        return client_for(school.teacher).get(reverse(f"gradebook_{extension}", args=[school.group.pk]))

    return get


def details(response, pupil):
    header, *rows = load_workbook(io.BytesIO(response.content))["Details"].rows
    row = next(row for row in rows if row[1].value == pupil.username)
    return {heading.value: cell for heading, cell in zip(header, row, strict=True)}


def csv_details(response, pupil):
    rows = csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline=""))
    return next(row for row in rows if row["Username"] == pupil.username)


def test_every_state_is_told_apart(school, client_for, download):
    school.group.memberships.update(joined_at=days_ago(10))

    def new_work(due=2, **rules):
        rules = {"opens_at": days_ago(30), "due_at": days_ago(due), "scale": "10"} | rules
        return works.open_work(assigning.assign(school.prompt, school.group, **rules), school.pupil)

    missing, drafted, late, excused, zero, on_paper = (new_work() for _ in range(6))
    waiting, returned, commented, not_due = (new_work(due=-2) for _ in range(4))
    write(drafted, FOCUSED_ESSAY)
    for work in (late, waiting, returned, commented):
        hand_in(work)
    for work, mark in ((late, "7"), (excused, "3"), (zero, "0"), (on_paper, "9"), (commented, "")):
        marking.set_mark(work, mark, "Seen")
    assigning.excuse(excused)
    marking.return_for_revision(returned)
    expected = {
        missing: ("Missing", "", False),
        drafted: ("Missing", "", False),
        late: ("Marked", "7", True),
        excused: ("Excused", "", False),
        zero: ("Zero", "0", False),
        on_paper: ("Marked", "9", False),
        waiting: ("Not yet marked", "", False),
        returned: ("Returned", "", False),
        commented: ("Comment only", "", False),
        not_due: ("Not due yet", "", False),
        new_work(due=20): ("Joined later", "", False),
        new_work(pupils=[school.classmate]): ("Not set", "", False),
    }
    _, row = gradebook(school.group, [work.assignment for work in expected])
    assert [(cell.state.label, cell.mark, cell.is_late) for cell in row.cells] == list(expected.values())

    url = reverse("gradebook", args=[school.group.pk])
    shown = "".join(client_for(school.teacher).get(url, {"page": page}).text for page in (1, 2))
    assert all(f"{label}<" in shown for label, *_ in expected.values() if label != "Marked")
    assert ">Late<" in shown
    marks = [cell.value for cell in load_workbook(io.BytesIO(download("xlsx").content))["Marks"][3]]
    assert {"Missing", 7, "Excused", 0, "Not yet marked", "Joined later", "Not set"} <= set(marks)
    assert marks[-2:] == [2, 1]


@pytest.mark.parametrize("name", ["Zoë Núñez", "李明", "=A1"])
@pytest.mark.parametrize("comment", ["- Good start", "=1+1"])
def test_names_and_comments_stay_intact_and_stay_text(school, download, name, comment):
    school.pupil.first_name, school.pupil.last_name = name, ""
    school.pupil.save()
    marking.set_mark(school.work, "", comment)

    row = details(download("xlsx"), school.pupil)
    assert [(row[key].value, row[key].data_type) for key in ("Pupil", "Comment")] == [
        (name, "s"),
        (comment, "s"),
    ]
    response = download("csv")
    assert response.content.startswith(b"\xef\xbb\xbf")
    row = csv_details(response, school.pupil)
    assert (row["Pupil"], row["Comment"]) == ({"=A1": "'=A1"}.get(name, name), f"'{comment}")


@pytest.mark.parametrize(
    ("scale", "typed", "in_xlsx", "in_csv"),
    [
        ("10", "7,5", 7.5, "7.5"),
        ("10", "0", 0, "0"),
        ("A-, B", "a-", "A-", "A-"),
        ("", "7/10", "7/10", "'7/10"),
    ],
)
def test_marks_are_numbers_where_they_are_numbers(school, download, scale, typed, in_xlsx, in_csv):
    assigning.change(school.assignment, scale=scale)
    marking.set_mark(school.work, typed, "")
    assert details(download("xlsx"), school.pupil)["Mark"].value == in_xlsx
    assert csv_details(download("csv"), school.pupil)["Mark"] == in_csv


def test_a_comment_pasted_from_a_word_processor_exports(school, download):
    marking.set_mark(school.work, "", 'Good,\x03 "very"\ngood.')
    assert details(download("xlsx"), school.pupil)["Comment"].value == 'Good, "very"\ngood.'
    assert csv_details(download("csv"), school.pupil)["Comment"] == 'Good, "very"\ngood.'


def test_word_counts_agree(school, download, client_for):
    text = "I don’t like rain/snow.\nIt's ice-cold."
    write(school.work, text)
    assert details(download("xlsx"), school.pupil)["Words"].value == 7
    assert submissions.hand_in(school.work).word_count == 7
    assert csv_details(download("csv"), school.pupil)["Words"] == "7"
    for page, *pupil in (("assignment",), ("marking", school.pupil.pk)):
        assert (
            "7 words"
            in client_for(school.teacher).get(reverse(page, args=[school.assignment.pk, *pupil])).text
        )


def test_times_are_on_the_schools_clocks_across_a_clock_change(school, download, settings):
    settings.TIME_ZONE = "Europe/Helsinki"
    due_at = datetime(2026, 10, 21, 15, tzinfo=UTC)
    assigning.change(school.assignment, opens_at=due_at - timedelta(days=1), due_at=due_at)
    assigning.extend_by_days(school.work, 7)
    heading = "Due (Europe/Helsinki)"
    assert details(download("xlsx"), school.pupil)[heading].value == datetime(2026, 10, 28, 18)
    assert csv_details(download("csv"), school.pupil)[heading] == "2026-10-28 18:00"
    assert csv_details(download("csv"), school.classmate)[heading] == "2026-10-21 18:00"


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ('5"B\r\n; a/b', 'filename="Gradebook-5-B-a-b-'),
        ("五年", "filename*=utf-8''Gradebook-%E4%BA%94%E5%B9%B4-"),
    ],
)
def test_the_file_name_is_safe(school, download, name, start):
    school.group.name = name
    school.group.save()
    assert download("csv")["Content-Disposition"].startswith(f"attachment; {start}")
