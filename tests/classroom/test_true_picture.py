"""What the teacher's pages say of a class, when the week does not go to plan."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.address import CLASSROOM_URL
from accounts.forms import NameForm
from accounts.services import create_pupil
from classroom import assigning, classes, marking
from classroom import work as works
from classroom.overview import marking_queue, rows_for
from classroom.reports.export import gradebook_sheets
from classroom.standings import assignment_standings
from dashboard.pupils.search import find_pupils
from essays import submissions
from essays.piles.confirming import _hand_in as upload
from tests.actions import checked, write
from tests.pages import form_in
from tests.texts import DRIFTING_ESSAY, FOCUSED_ESSAY

DAY = timedelta(days=1)


@pytest.fixture
def teacher(school, client_for):
    return client_for(school.teacher)


def standing(school):
    school.assignment.refresh_from_db()
    return next(one for one in assignment_standings(school.assignment) if one.pupil == school.pupil)


def edit(school, teacher, **changes):
    page = teacher.get(reverse("edit_assignment", args=[school.assignment.pk]))
    return form_in(page, "scale").send(teacher, **changes)


def make_overdue(school):
    now = timezone.now()
    school.group.memberships.update(joined_at=now - 9 * DAY)
    assigning.change(school.assignment, opens_at=now - 2 * DAY, due_at=now - DAY)


def test_the_live_view_tells_drifting_stuck_finished_away_and_revising_apart(school):
    def state(idle_minutes=0):
        works.update(school.work, active_at=timezone.now() - timedelta(minutes=idle_minutes))
        return next(row.live_state for row in rows_for(school.assignment) if row.standing.work)

    for tries in range(3):
        checked(school.work, FOCUSED_ESSAY + " " * tries)
    assert (state(), state(6), state(24 * 60)) == ("writing", "finished", "away")
    checked(school.work, DRIFTING_ESSAY)
    assert (state(), state(6)) == ("drifting", "stuck")
    for tries in range(1, 4):
        checked(school.work, DRIFTING_ESSAY + " " * tries)
    assert state() == "stuck"
    submissions.hand_in(school.work)
    marking.return_for_revision(school.work)
    assert state() == "revising"


def test_more_time_is_never_collected_and_never_less_than_the_class_has(school, teacher):
    make_overdue(school)
    write(carl := works.open_work(school.assignment, school.classmate), FOCUSED_ESSAY)
    write(school.work, FOCUSED_ESSAY)
    assigning.extend_by_days(school.work, 7)
    teacher.post(reverse("act_on_all", args=[school.assignment.pk]), {"action": "collect"})
    carl.refresh_from_db()
    assert (bool(carl.handed_in_at), standing(school).status) == (True, "writing")
    assigning.change(school.assignment, due_at=(postponed := timezone.now() + 30 * DAY))
    assert standing(school).due_at == postponed


def test_an_unreleased_a_is_not_an_a_star(school, teacher):
    assigning.change(school.assignment, scale="A*, A, B")
    marking.set_mark(school.work, "A", "")
    page = teacher.get(reverse("gradebook", args=[school.group.pk])).text
    assert "<strong>A</strong> <em>not released</em>" in page


@pytest.mark.parametrize(("choice", "mark"), [("convert", "8.5"), ("clear", "")])
def test_a_new_scale_asks_what_becomes_of_the_marks(school, teacher, choice, mark):
    assigning.change(school.assignment, scale="20")
    marking.set_mark(school.work, "17", "Good")
    asked = edit(school, teacher, scale="10")
    assert "17 out of 20 becomes 8.5 out of 10" in asked.text
    assert "Keep them" not in asked.text
    assert standing(school).assignment.scale == "20"
    form_in(asked, "scale").send(teacher, **{"sure-marks": choice})
    assert (standing(school).work.mark, standing(school).work.note) == (mark, "Good")
    assert [(one.mark, one.scale) for one in school.work.marks.all()] == [("17", "20"), (mark, "10")]


def test_narrowing_warns_and_an_assignment_stays_narrow_when_its_pupil_leaves(school, teacher):
    marking.set_mark(school.work, "17", "")
    asked = edit(school, teacher, **{f"class-{school.group.pk}-pupils": [school.classmate.pk]})
    assert "would hide the work and marks of Zoë Test" in asked.text
    form_in(asked, "scale").send(teacher, **{"sure-left_out": "yes"})
    classes.remove_pupil(school.group, school.classmate)
    assert edit(school, teacher).status_code == 302
    classes.enrol(school.group, school.classmate)
    school.assignment.refresh_from_db()
    assert [one.pupil for one in assignment_standings(school.assignment)] == [school.classmate]


def test_a_late_upload_for_an_excused_pupil_is_queued_and_exported_with_its_real_time(school):
    make_overdue(school)
    assigning.excuse(school.work)
    upload(standing(school), FOCUSED_ESSAY)
    assert [one.pupil for one in marking_queue(assignment_standings(school.assignment))] == [school.pupil]
    headings, *rows = gradebook_sheets(school.teacher, school.group)[1].rows
    row = dict(zip(headings, rows[-1], strict=True))
    handed_in = next(value for heading, value in row.items() if heading.startswith("Handed in"))
    assert (handed_in, row["Late"]) == (standing(school).work.handed_in_at, None)


def test_marked_paper_work_is_missing_on_no_page(school, teacher, client_for):
    classes.remove_pupil(school.group, school.classmate)
    make_overdue(school)
    marking.set_mark(school.work, "7", "")
    pages = [
        reverse("assignment", args=[school.assignment.pk]),
        reverse("pupil_reports", args=[school.group.pk]),
    ]
    for page in (*(teacher.get(url) for url in pages), client_for(school.pupil).get("/")):
        assert not any(word in page.text for word in ("Missing", "Not handed in"))


def test_assigning_a_prompt_again_asks_first(school, teacher):
    form = form_in(teacher.get(reverse("assign", args=[school.prompt.pk])), "scale")
    asked = form.send(teacher, hint_kinds=["grammar"])
    assert "already assigned to Year 5" in asked.text
    assert school.group.assignments.count() == 1
    form_in(asked, "scale").send(teacher, **{"sure-repeat": "yes"})
    assert school.group.assignments.latest("id").hint_kinds == ["grammar"]


def test_names_are_sorted_searched_and_told_apart_as_people_would(school):
    names = [("Sam", "Lee"), ("Мария", "Иванова"), ("Łukasz", "Kot"), ("Émile", "Roy"), ("Sam", "Lee")]
    classes.enrol(school.group, *(create_pupil(*name).user for name in names))
    listed = [one.pupil for one in assignment_standings(school.assignment)]
    assert list(map(str, listed)) == [
        *("Carl Test", "Émile Roy", "Łukasz Kot", "Мария Иванова"),
        *("Sam Lee (saml)", "Sam Lee (saml2)", "Zoë Test"),
    ]
    assert [pupil.username for pupil in listed[1:4]] == ["emiler", "lukaszk", "mariyai"]
    assert [find_pupils(school.admin, typed)[0] for typed in ("lukasz", "мария")] == [
        [listed[2]],
        [listed[3]],
    ]
    classes.rename_pupil(listed[5], "Samuel", "Lee")
    assert not school.group.pupils.filter(has_namesake=True).exists()


@pytest.mark.parametrize("name", ["\u200b\u200d", "\u3164", "\u2800 \ufeff"])
def test_a_name_that_cannot_be_seen_is_refused(name):
    assert "first_name" in NameForm({"first_name": name, "last_name": "Lee"}).errors


def test_cards_printed_at_the_server_give_the_address_that_pupils_can_reach(
    school, teacher, monkeypatch, settings
):
    settings.ALLOWED_HOSTS = ["*"]
    monkeypatch.setenv(CLASSROOM_URL, "http://classroom.test:8000")
    url = reverse("new_password", args=[school.group.pk, school.pupil.pk])
    assert "http://classroom.test:8000<" in teacher.post(url, headers={"Host": "127.0.0.1:8000"}).text
    assert "http://school.test<" in teacher.post(url, headers={"Host": "school.test"}).text
