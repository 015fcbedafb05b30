"""An erased pupil is in none of SQLite's files."""

import io
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from classroom import classes
from dashboard.pupils.erasing import erase_pupil
from jobs.models import Job
from jobs.runner import run_due_jobs
from tests.actions import write

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL keeps its own files."),
]
WORDS = [b"Vantongeren", b"Quibblewick", b"Snorkelford"]


@pytest.fixture
def pupil(school):
    """With words in rows, in pages that earlier edits have freed, and in the log."""
    connection.cursor().execute("PRAGMA secure_delete = OFF")  # as most builds of SQLite have it
    classes.rename_pupil(school.pupil, "Zoë", "Vantongeren")
    write(school.work, "My rabbit Snorkelford digs. " * 2000)
    write(school.work, "My hamster Quibblewick sleeps in a shoe.")
    school.work.draft.versions.all().delete()
    assert found() == WORDS
    return school.pupil


def found():
    """By another process, since closing the file here would drop this one's locks on it."""
    database = Path(connection.settings_dict["NAME"])
    content = subprocess.check_output(["cat", *database.parent.glob(f"{database.name}*")])
    return [word for word in WORDS if word in content]


def test_erasing_wipes_the_file_and_its_log(pupil, school, client_for):
    client_for(school.admin).post(reverse("erase_pupil", args=[pupil.pk]), {"username": pupil.username})
    assert found() == []
    assert not Job.objects.filter(kind__contains="wipe").exists()


def test_a_wipe_that_a_reader_held_up_is_done_later(pupil, school):
    with closing(sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM accounts_user").fetchall()
        connection.cursor().execute("PRAGMA busy_timeout = 50")
        erase_pupil(school.admin, pupil)
    connection.cursor().execute("PRAGMA busy_timeout = 20000")
    assert found()
    Job.objects.exclude(kind__contains="wipe").delete()
    Job.objects.update(due_at=timezone.now())
    run_due_jobs()
    assert found() == []


def test_a_restore_leaves_nothing_of_a_pupil_who_was_erased_after_the_backup(
    pupil, school, settings, tmp_path
):
    settings.BACKUP_DIR = tmp_path
    call_command("backup", tmp_path / "school.zip", stdout=io.StringIO())
    erase_pupil(school.admin, pupil)
    call_command("restore", tmp_path / "school.zip", stdout=io.StringIO())
    assert found() == []
