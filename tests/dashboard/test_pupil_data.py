import io
import json
import zipfile

import pytest
from django.db import connection
from django.urls import reverse

from classroom.assigning import assign
from classroom.work import open_work
from dashboard.backup import tables
from essays import prompts, submissions
from jobs.runner import run_due_jobs
from paraphrase import attempts, exercises
from tests.actions import checked, write
from tests.texts import DRIFTING_ESSAY, SOURCE

OWN_WORDS = "My hamster Quibblewick <b>sleeps</b> in a shoe."
CLASSMATES_WORDS = "My goldfish Marzipanda swims all day."


@pytest.fixture
def written(school):
    """Two pupils' words in drafts, checks, a correction, a paraphrase and a teacher's trial."""
    submission = checked(school.work, f"{OWN_WORDS} {DRIFTING_ESSAY}")
    submissions.correct_highlight(submission, 0, school.teacher, is_off_topic=True)
    write(school.work, "Pets are nice.")
    submissions.hand_in(school.work)
    exercise = exercises.create_exercise(school.teacher, "Animals", [SOURCE])
    practice = open_work(assign(exercise, school.group), school.pupil)
    attempts.attempt(practice, exercises.sentences_of(exercise.pk)[0], "Quibblewick builds a dam.")
    prompts.try_text(school.prompt, OWN_WORDS)
    checked(open_work(school.assignment, school.classmate), CLASSMATES_WORDS)
    return school


def tables_with(word):
    with connection.cursor() as cursor:
        return [
            table
            for table in tables.own_tables()
            if word in str(cursor.execute(f"SELECT * FROM {tables.quote(table)}").fetchall())
        ]


def test_a_pupil_is_found_without_accents_or_capitals(school, client_for):
    found = client_for(school.admin).get(reverse("admin_pupils"), {"q": "test ZOE"}).context["pupils"]
    assert found == [school.pupil]


def test_the_export_has_their_work_and_no_secret_or_classmate(written, client_for):
    response = client_for(written.admin).post(reverse("export_pupil", args=[written.pupil.pk]))
    archive = zipfile.ZipFile(io.BytesIO(response.content))
    data, page = archive.read("pupil.json").decode(), archive.read("pupil.html").decode()
    rows = json.loads(data)
    assert rows["essays.Submission"][0]["text"].startswith(OWN_WORDS)
    assert {"essays.Result", "essays.Correction", "paraphrase.AttemptResult", "classroom.Work"} <= set(rows)
    assert "Quibblewick &lt;b&gt;" in page
    for unwanted in ("Marzipanda", "Carl", written.pupil.password):
        assert unwanted not in data + page


def test_erasing_leaves_their_words_and_name_in_no_table(written, client_for):
    admin, url = client_for(written.admin), reverse("erase_pupil", args=[written.pupil.pk])
    assert "Nothing is erased" in admin.post(url, {"username": "someone"}).text
    assert len(tables_with("Quibblewick")) >= 5
    admin.post(url, {"username": written.pupil.username})
    run_due_jobs()
    assert tables_with("Quibblewick") == tables_with("Zoë") == tables_with(written.pupil.username) == []
    assert tables_with("Marzipanda")
    assert f"Erased pupil no. {written.pupil.pk}" in admin.get(reverse("audit_log")).text
