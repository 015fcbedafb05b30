import io
import json
import random
import zipfile
from pathlib import Path

import psycopg
import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from accounts.models import User
from dashboard.backup import archive, background, saving, tables
from essays.drafts import draft_of
from jobs import chores
from jobs.runner import run_due_jobs
from tests.actions import at_once, checked, write
from tests.scale.school import Size, build_school
from tests.site import start
from tests.texts import DRIFTING_ESSAY

pytestmark = pytest.mark.django_db(transaction=True)
AWKWARD = f'Zoë\'s 🐶 \\u0000 "pet"\r\n\t%s. {DRIFTING_ESSAY}'
WRITTEN_BY_BACKUPS = {"dashboard_auditentry", "dashboard_backup"}


@pytest.fixture(autouse=True)
def backup_folder(settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "backups"


def run(*command):
    call_command(*command, stdout=(output := io.StringIO()))
    return output.getvalue()


def back_up():
    return Path(run("backup").strip())


def contents(path):
    """Each table's rows, written the same whichever database they came from."""

    def plain(value):
        if isinstance(value, str) and value[:1] in ("[", "{"):
            return json.dumps(json.loads(value), sort_keys=True)
        is_uuid = isinstance(value, str) and len(value) == 36 and value.count("-") == 4
        return value.replace("-", "") if is_uuid else value

    with archive.reading(path) as (file, manifest):
        return {
            name: {
                frozenset(zip(table.columns, map(plain, row), strict=True))
                for row in archive.read_rows(file, name)
            }
            for name, table in manifest.tables.items()
            if name not in WRITTEN_BY_BACKUPS
        }


def test_a_restore_brings_back_every_row_and_keeps_what_it_replaced(school):
    checked(school.work, AWKWARD)
    path = back_up()
    write(school.work, "Written after the backup.")
    school.classmate.delete()
    assert "Restored" in run("restore", path)
    assert contents(back_up()) == contents(path)
    assert draft_of(school.work).text == AWKWARD
    assert "Written after the backup." in str(contents(saving.saved("before-restore")[0]))


def test_a_backup_restores_into_an_empty_postgresql(postgres, tmp_path):
    school = build_school(Size(classes=1, pupils_a_class=10, assignments_a_class=2, checks=32))
    checked(school.work, AWKWARD)
    path, there = back_up(), {"DATABASE_URL": postgres.new_database(), "DRAFTLIGHT_DATA_DIR": tmp_path}
    for command in (("restore", str(path)), ("backup", str(tmp_path / "again.zip"))):
        done = start("manage", *command, **there)
        assert done.returncode == 0, done.stderr
    assert contents(tmp_path / "again.zip") == contents(path)
    with psycopg.connect(there["DATABASE_URL"]) as database:
        (next_id,) = database.execute(
            "SELECT nextval(pg_get_serial_sequence('accounts_user', 'id'))"
        ).fetchone()
    assert next_id > User.objects.latest("pk").pk


def test_a_backup_taken_while_pupils_write_restores(school):
    def act(number):
        return [write(school.work, f"Draft {n}") for n in range(40)] if number else back_up()

    path, _ = at_once(act, 2)
    assert "Restored" in run("restore", path)


def rewritten(path, member, change):
    target = path.with_name("changed.zip")
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return target.read_bytes()


def test_a_damaged_backup_is_refused_before_anything_is_touched(school, tmp_path):
    path = back_up()
    whole, file = path.read_bytes(), tmp_path / "damaged.zip"
    write(school.work, "Newer than the backup.")
    cuts = [whole[:end] for end in random.Random(1).sample(range(len(whole) - 1), 5)]
    edited = rewritten(path, "accounts_user.jsonl", lambda rows: rows.replace(b"Tess", b"Jess"))
    newer = rewritten(path, "manifest.json", lambda text: text.replace(b"0001_initial", b"9999_future"))
    for content, cause in [*((one, "damaged") for one in (b"", *cuts, edited)), (newer, "newer release")]:
        file.write_bytes(content)
        with pytest.raises(CommandError, match=cause):
            run("restore", file)
    assert draft_of(school.work).text == "Newer than the backup."
    assert saving.saved("before-restore") == []


def test_a_migration_is_preceded_by_a_backup_that_restores_into_the_new_schema(school):
    run("migrate", "api", "zero")
    run("migrate")
    older = saving.saved("before-migration")[0]
    assert not any(name.startswith("api_") for name in contents(older))
    run("restore", older)
    assert any(name.startswith("api_") for name in connection.introspection.table_names())
    assert User.objects.count() == 6
    assert ["api", "0001_initial"] in tables.applied_migrations()


def test_nightly_backups_rotate_and_manual_ones_stay(school, client_for, monkeypatch):
    monkeypatch.setitem(saving.KEPT, "nightly", 2)
    client_for(school.admin).post("/admin/back-up/")
    run_due_jobs()
    for _ in range(3):
        chores.ChoreState.objects.all().delete()
        chores.run_due_chores()
        run_due_jobs()
    assert (len(saving.saved("nightly")), len(saving.saved("manual"))) == (2, 1)
    assert background.last_backup().path == str(saving.saved("nightly")[0])


def test_a_backup_that_cannot_be_written_names_the_cause(school, tmp_path):
    with pytest.raises(CommandError, match="No such file or directory"):
        run("backup", tmp_path / "absent" / "backup.zip")
