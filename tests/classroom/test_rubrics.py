import io
from dataclasses import replace

import pytest
from django.urls import reverse
from openpyxl import Workbook

from api.tokens import create_token
from classroom import assigning, marking
from classroom.errors import Refused
from classroom.reports.export import gradebook_sheets
from classroom.rubrics import services
from classroom.rubrics.grid import Criterion, Grid, Level, control_of
from classroom.rubrics.reading import read_rubric
from essays import submissions
from tests.actions import write
from tests.pages import form_in
from tests.texts import FOCUSED_ESSAY

GRID = Grid(
    "Essay",
    (Level("Starting", 1), Level("Secure", 2)),
    (Criterion("Ideas", ("One idea", "Several, explained"), 3), Criterion("Spelling", ("Many slips", "Few"))),
)
IDEAS, SPELLING = control_of("Ideas"), control_of("Spelling")
ROWS = [
    ["Year 8"],
    [],
    ["Criteria", "Secure （2）", "Starting - 1 pt", "Weight"],
    ["Ideas", "Several, explained", "One idea", "3"],
    ["Spelling", "Few", "Many slips"],
    ["Total", "", "", "4"],
]


@pytest.fixture
def marker(school, client_for):
    assigning.change(school.assignment, scale="20")
    school.rubric = services.save_rubric(school.teacher, GRID)
    services.attach(school.assignment, GRID, school.rubric)
    write(school.work, FOCUSED_ESSAY)
    school.submission = submissions.hand_in(school.work)
    return client_for(school.teacher)


def marking_form(school, client):
    return form_in(client.get(reverse("marking", args=[school.assignment.pk, school.pupil.pk])), "mark")


def mark(school, client, **changes):
    marking_form(school, client).send(client, action="save", **changes)
    school.work.refresh_from_db()
    return school.work.mark, [one["level"] for one in school.work.levels]


def workbook(rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "data", [workbook(ROWS), "\r\n".join(";".join(row) for row in ROWS).encode("utf-8-sig")]
)
def test_a_spreadsheet_is_read_with_its_best_level_first_and_a_title_above(data):
    assert read_rubric(data, "Essay.file") == GRID


def test_one_column_is_a_list_of_success_criteria_and_no_headings_are_explained():
    grid = read_rubric(b"Success criteria\nI use capitals\nI have a title, and an ending\n", "List.csv")
    assert (grid.levels, [one.name for one in grid.criteria]) == (
        (),
        ["I use capitals", "I have a title, and an ending"],
    )
    with pytest.raises(Refused, match="Head its first column Criterion"):
        read_rubric(b"Name,Age\nAnn,9\n", "Class.csv")


def test_a_starter_goes_through_the_editor_unchanged_and_a_refusal_keeps_what_was_typed(school, client_for):
    teacher = client_for(school.teacher)
    for slug, starter in services.starters().items():
        form = form_in(teacher.get(reverse("new_rubric"), {"copy": slug}), "title")
        form.send(teacher)
        assert Grid.from_data(school.teacher.rubrics.latest("id").grid) == starter
    refused = form.send(teacher, **{"level-0": ["My words", "lots"]}).text
    assert "is not a number" in refused
    assert "My words" in refused


def test_the_total_is_worked_out_until_she_overrules_it(school, marker):
    assert mark(school, marker, **{IDEAS: "Secure"}) == ("", ["Secure"])
    assert mark(school, marker, **{SPELLING: "Starting"}) == ("17.5", ["Secure", "Starting"])
    assert mark(school, marker, **{SPELLING: "Secure"})[0] == "20"
    assert mark(school, marker, mark="15")[0] == "15"
    assert mark(school, marker, **{IDEAS: "Starting"}) == ("15", ["Starting", "Secure"])


def test_a_stale_page_overwrites_no_level(school, marker):
    stale = marking_form(school, marker)
    mark(school, marker, **{IDEAS: "Secure"})
    assert "changed while you had it open" in stale.send(marker, action="save", **{IDEAS: "Starting"}).text
    assert mark(school, marker)[1] == ["Secure"]


def test_an_edit_reaches_unmarked_assignments_and_changes_no_given_mark(school, marker):
    mark(school, marker, **{IDEAS: "Secure", SPELLING: "Starting"})
    given = school.work.levels
    unmarked = assigning.assign(school.prompt, school.group)
    services.attach(unmarked, GRID, school.rubric)
    harsher = replace(GRID, levels=(Level("Starting", 0), Level("Secure", 5)))
    services.save_rubric(school.teacher, harsher, school.rubric)
    for one in (unmarked, school.assignment):
        one.refresh_from_db()
    assert (services.grid_of(unmarked), services.grid_of(school.assignment)) == (harsher, GRID)
    services.attach(school.assignment, harsher)
    assert mark(school, marker, note="Seen again")[0] == "17.5"
    assert school.work.levels == given


def test_levels_comments_and_replies_reach_pupil_print_export_and_api_only_when_they_should(
    school, marker, client_for
):
    pupil = client_for(school.pupil)
    headers = {"Authorization": f"Bearer {create_token(school.pupil, 'test')}"}

    def through_api():
        return [
            pupil.get(reverse(route), headers=headers).json()["results"]
            for route in ("api_marks", "api_comments")
        ]

    pupil.post(reverse("assess_self", args=[school.work.pk]), {IDEAS: "Starting"})
    assert "Pupil: Starting" in marker.get(marking_form(school, marker).action).text
    mark(school, marker, mark="3")
    mark(school, marker, mark="", **{IDEAS: "Secure", SPELLING: "Secure"})
    comment = marking.add_comment(school.work, school.teacher, f"{school.submission.pk}:2-7", "Tense")
    answer_url = reverse("answer_comment", args=[school.work.pk, comment.pk])
    assert pupil.post(answer_url, {"done": "yes"}).status_code == 404
    assert through_api() == [[], []]

    marking.release(school.work)
    pupil.post(answer_url, {"reply": "Is it past?", "done": "yes"})
    (shown,), (said,) = through_api()
    assert (shown["mark"], shown["levels"][0]["points"]) == ("20", 6)
    assert (said["code"], said["quote"], said["replies"]) == ("tense", FOCUSED_ESSAY[2:7], ["Is it past?"])
    assert "Asked you to look" in marker.get("/").text
    printed = marker.get(reverse("print_essay", args=[school.submission.pk])).text
    assert all(
        words in printed for words in ("20 out of 20", "Several, explained", "Check the tense", "Done")
    )
    headings, *rows = gradebook_sheets(school.teacher, school.group)[1].rows
    assert dict(zip(headings, rows[-1], strict=True))["Rubric"] == "Ideas: Secure\nSpelling: Secure"
