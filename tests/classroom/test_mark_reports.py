from dataclasses import asdict

import pytest
from django.urls import reverse

from accounts.services import create_pupil
from classroom import assigning, classes, marking
from classroom import work as works
from classroom.rubrics.grid import control_of
from classroom.rubrics.services import starters
from essays import submissions
from tests.actions import checked, finish_jobs, write
from tests.pages import form_in
from tests.texts import DRIFTING_ESSAY, FOCUSED_ESSAY, TANGENT


@pytest.fixture
def teacher(school, client_for):
    assigning.change(school.assignment, scale="20")
    return client_for(school.teacher)


def levels(name):
    return list(map(asdict, starters()["primary-story"].judge({control_of("Sentences"): name})))


def test_the_class_report_leads_with_marks_and_has_no_empty_card(school, teacher):
    later = assigning.assign(school.prompt, school.group, scale="10")
    marking.set_mark(school.work, "3", "", levels=levels("Starting"))
    marking.set_mark(works.open_work(school.assignment, school.classmate), "17", "", levels=levels("Got it"))
    marking.set_mark(works.open_work(later, school.pupil), "6", "")
    page = teacher.get(reverse("class_report", args=[school.group.pk]))
    drawn = {
        one.key: [(bar.label, bar.figure) for bar in one.bars if bar.entries]
        for one in page.context["charts"]
        if one.bars
    }
    assert drawn == {
        "marks": [("80 to 100%", "1 of 3"), ("60 to 79%", "1 of 3"), ("0 to 19%", "1 of 3")],
        "criteria": [("Sentences", "67%")],
        "over-time": [("Pets", "50%"), ("Pets", "60%")],
    }
    assert page.text.count('<section class="card') == 3
    book = teacher.get(reverse("gradebook", args=[school.group.pk])).context
    assert book["averages"] == ["6", "10"]
    assert [average for _, average in book["rows_with_averages"]] == pytest.approx([0.85, 0.375])


@pytest.mark.parametrize(("mark", "is_praised"), [("3", False), ("17", True)])
def test_a_pupils_report_praises_only_what_the_mark_bears_out_and_has_her_target(
    school, teacher, client_for, mark, is_praised
):
    checked(school.work, FOCUSED_ESSAY)
    marking.set_mark(school.work, mark, "", levels=levels("Nearly"))
    url = reverse("pupil_report", args=[school.group.pk, school.pupil.pk])
    assert not any(words in teacher.get(url).text for words in ("to the topic", "By criterion"))
    marking.release(school.work)
    form = form_in(teacher.get(reverse("pupil_target", args=[school.group.pk, school.pupil.pk])), "target")
    form.send(teacher, target="Use paragraphs.")
    for page in (teacher.get(url).text, client_for(school.pupil).get(reverse("my_progress")).text):
        assert ("to the topic" in page) == is_praised
        assert all(words in page for words in ("Use paragraphs.", "By criterion", "Marks over time"))


def test_the_admin_sees_figures_but_no_average_that_is_one_pupils_mark(school, teacher, client_for):
    def figures():
        (row, _) = client_for(school.admin).get(reverse("admin_use")).context["classes"]
        return row.pupils, row.handed_in, row.to_mark, row.average

    write(school.work, FOCUSED_ESSAY)
    submissions.hand_in(school.work)
    marking.set_mark(works.open_work(school.assignment, school.classmate), "20", "")
    assert figures() == (2, 1, 1, None)
    classes.enrol(school.group, third := create_pupil("Ann", "Test").user)
    for pupil in (school.pupil, third):
        marking.set_mark(works.open_work(school.assignment, pupil), "5", "")
    assert figures() == (3, 1, 0, 0.5)


def test_a_run_keeps_its_order_and_skips_those_with_nothing_to_mark(school, teacher):
    classes.enrol(school.group, create_pupil("Ann", "Test").user, second := create_pupil("Bea", "Test").user)
    texts = {
        school.pupil: f"{DRIFTING_ESSAY} {TANGENT[:-1]} again.",
        second: DRIFTING_ESSAY,
        school.classmate: FOCUSED_ESSAY,
    }
    for pupil, text in texts.items():
        write(work := works.open_work(school.assignment, pupil), text)
        submissions.hand_in(work)
    finish_jobs()
    assert "Mark 3" in teacher.get("/").text
    rows = teacher.get(reverse("assignment", args=[school.assignment.pk]), {"order": "attention"}).context[
        "rows"
    ]
    url, seen = (
        reverse("marking", args=[school.assignment.pk, rows[0].standing.pupil.pk]) + "?order=attention",
        [],
    )
    while "/pupils/" in url:
        page = teacher.get(url)
        seen.append(page.context["work"].pupil)
        for sentence in page.context["feedback"].highlights:
            submissions.correct_highlight(
                page.context["submission"], sentence.index, school.teacher, is_off_topic=False
            )
        url = form_in(page, "mark").send(teacher, url, mark="9", action="save_next")["Location"]
    assert seen == [row.standing.pupil for row in rows[:3]]
    assert set(seen) == set(texts)
