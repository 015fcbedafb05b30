import io
import logging
import zipfile

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import School
from classroom import concerns, marking
from classroom.models import Concern
from dashboard.pupils.export import export_pupil
from essays import submissions
from essays.feedback import feedback_for
from essays.hints import hints_for
from jobs.models import Job
from scoring import Stretch
from tests.actions import checked, finish_jobs, post_text
from tests.pages import form_in
from tests.texts import FOCUSED_ESSAY

TELLING = "My uncle punches me when he is angry and I am to scard to go home."
ESSAY = f"{FOCUSED_ESSAY}\n\n{TELLING} I hide the bruises so nobody asks."


@pytest.fixture
def teacher(school, client_for):
    return client_for(school.teacher)


def page_url(school):
    return reverse("read_today", args=[school.work.pk])


def test_a_disclosure_gets_no_highlight_or_hint_and_only_its_teachers_hear(
    school, teacher, client_for, caplog
):
    caplog.set_level(logging.INFO)
    submission = checked(school.work, ESSAY)
    assert feedback_for(submission).highlights == []
    assert not [hint for hint in hints_for(submission).found if hint.start >= ESSAY.index(TELLING)]
    home = teacher.get("/").text
    assert "Read this today" in home
    assert "uncle" not in home + caplog.text
    assert "Read this today" not in client_for(school.other_teacher).get("/").text

    marking.set_mark(school.work, "5", "")
    marking.release(school.work)
    pupil = client_for(school.pupil)
    elsewhere = [
        pupil.get("/"),
        pupil.get(reverse("write", args=[school.assignment.pk])),
        pupil.get(reverse("essay_feedback", args=[submission.pk])),
        pupil.get(reverse("past_submission", args=[submission.pk])),
        teacher.get(reverse("live", args=[school.assignment.pk]), {"projector": 1}),
        teacher.get(reverse("class_report", args=[school.group.pk])),
    ]
    exported = (
        zipfile.ZipFile(io.BytesIO(export_pupil(school.admin, school.pupil))).read("pupil.json").decode()
    )
    for text in (exported, *(reply.text for reply in elsewhere)):
        assert not any(word in text.lower() for word in ("concern", '"sheltered"', "read this today"))


def test_it_stays_when_the_words_and_the_task_go_until_a_teacher_has_read_it(school, teacher):
    checked(school.work, ESSAY)
    checked(school.work, FOCUSED_ESSAY)
    school.assignment.move_to_bin()
    assert page_url(school) in teacher.get("/").text
    page = teacher.get(page_url(school))
    assert f'data-layer="concern">{TELLING}' in page.text
    form_in(page, "revision").send(teacher)
    assert "Read this today" not in teacher.get("/").text


def test_words_that_were_read_ask_nothing_again_and_new_ones_are_not_waved_through(school, teacher):
    def tell(text, *parts):
        concerns.note(school.work, text, [Stretch(at := text.index(one), at + len(one)) for one in parts])

    tell(TELLING, TELLING)
    stale = form_in(teacher.get(page_url(school)), "revision")
    tell(longer := f"{TELLING} He locks me in the shed.", TELLING, "He locks me in the shed.")
    assert "has written more" in stale.send(teacher).text
    form_in(teacher.get(page_url(school)), "revision").send(teacher)
    tell(f"Hello. {longer}", TELLING)
    assert [(one.text, one.read_by) for one in Concern.objects.all()] == [(longer, school.teacher)]


def test_words_that_were_wiped_and_never_checked_are_noticed(school, client_for):
    pupil = client_for(school.pupil)
    for text in (ESSAY, ""):
        post_text(pupil, "save_draft", school.work, text)
    Job.objects.update(due_at=timezone.now())
    finish_jobs()
    assert Concern.objects.get().text == ESSAY


def test_the_admin_can_turn_it_off_and_the_words_are_still_left_alone(school, client_for):
    School.objects.create(pk=1, notices_concerns=False, help_line="Worried? Talk to the school nurse.")
    checked(school.work, ESSAY)
    assert feedback_for(submissions.check(school.work)).highlights == []
    assert not Concern.objects.exists()
    assert "Talk to the school nurse." in client_for(school.classmate).get("/").text
