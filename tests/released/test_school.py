"""A release's database and its backup open with today's code, and the school finds everything as it was."""

import gzip
import html
import io
import json
import re
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client, override_settings
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from dashboard.backup import archive, saving
from essays import background as essay_jobs
from jobs.health import failed_jobs
from jobs.models import Job
from jobs.runner import run_due_jobs
from jobs.versions import active_versions
from paraphrase import background as paraphrase_jobs
from tests.released.releases import RELEASES, differences, read

# The tables and columns (`table.column`) that a migration has dropped or rewritten since. What they held is
# checked through the pages and the API.
MOVED = {"classroom_comment.anchor"}
REMADE = {"django_content_type", "auth_permission", "auth_group_permissions", "jobs_heartbeat"}
WORDING = ("next_step",)  # worked out anew for each reply
WAYS = ["backup", "database"] if connection.vendor == "sqlite" else ["backup"]


@pytest.fixture(
    scope="module",
    params=[(release, way) for release in RELEASES for way in WAYS],
    ids=lambda param: f"{param[0].name}-{param[1]}",
)
def opened(request, django_db_setup, django_db_blocker, tmp_path_factory):
    """Puts the release's school into the tests' database. Each test's changes are rolled back."""
    (release, way), folder = request.param, tmp_path_factory.mktemp("released")
    with django_db_blocker.unblock(), override_settings(BACKUP_DIR=folder / "backups"):
        if way == "backup":
            call_command("restore", release / "backup.zip", stdout=io.StringIO())
        else:
            (folder / "old.sqlite3").write_bytes(
                gzip.decompress((release / "school.sqlite3.gz").read_bytes())
            )
            connection.ensure_connection()
            with closing(sqlite3.connect(folder / "old.sqlite3")) as old:
                old.backup(connection.connection)
            call_command("migrate", verbosity=0)
        now = saving.save("manual", folder / "now.zip")
    yield SimpleNamespace(release=release, way=way, backup=now, **read(release, "shown.json"))
    with django_db_blocker.unblock():
        call_command("flush", interactive=False)


@pytest.fixture
def old(opened, db, monkeypatch, settings, tmp_path):
    """The clock goes on from the day of the release, so that the bin and the links have not run out."""
    real_now = timezone.now
    behind = real_now() - datetime.fromisoformat(opened.made_at) - timedelta(minutes=1)
    monkeypatch.setattr(timezone, "now", lambda: real_now() - behind)
    settings.DATA_DIR = tmp_path
    for jobs in (essay_jobs, paraphrase_jobs):
        monkeypatch.setattr(jobs.SERVED, "_loaded", None)
    return opened


@pytest.fixture
def page(client_for):
    def get(username, address):
        response = client_for(User.objects.get(username=username)).get(address, follow=True)
        assert response.status_code == 200, f"{username}: {address}"
        return response.text

    return get


def words_on(markup):
    return " ".join(html.unescape(re.sub(r"(?s)<script.*?</script>|<[^>]*>", "", markup)).split())


def api(token):
    return Client(headers={"Authorization": f"Bearer {token}"})


def rows_in(backup):
    def plain(value):  # as either database would write it
        if isinstance(value, str) and re.fullmatch(r"[0-9a-f-]{36}", value):
            return value.replace("-", "")
        return json.loads(value) if isinstance(value, str) and value[:1] in ("[", "{") else value

    with archive.reading(backup) as (file, manifest):
        return {
            name: [
                dict(zip(table.columns, map(plain, row), strict=True))
                for row in archive.read_rows(file, name)
            ]
            for name, table in manifest.tables.items()
        }


def test_every_value_of_every_row_is_still_there(old):
    now, lost = rows_in(old.backup), set()
    for table, rows in rows_in(old.release / "backup.zip").items():
        assert rows, table
        key = next(name for name in rows[0] if name == "id" or name.endswith("_id"))
        by_key = {row.get(key): row for row in now.get(table, [])}
        for row in () if table in MOVED | REMADE else rows:
            kept = by_key.get(row[key], {})
            lost |= {f"{table}.{name}" for name, value in row.items() if kept.get(name, ...) != value}
    assert lost - MOVED == set()


def test_pages_show_the_marks_and_work_that_they_showed(old, page):
    for one in old.pages:
        markup = page(one["user"], one["address"])
        words = words_on(markup)
        assert [text for text in one["shows"] if text not in words] == [], one
        assert [text for text in one["hides"] if text in html.unescape(markup)] == [], one
        if one["mark"] is not None:
            assert f'value="{one["mark"]}"' in re.search(r'<input[^>]* name="mark"[^>]*>', markup)[0], one


def test_each_comment_is_on_its_sentence(old, page):
    for comment in old.comments:
        for username, address in comment["places"].items():
            markup = re.sub(r"(?s)<(dialog|select).*?</\1>", "", page(username, address))  # saved comments
            *befores, _ = words_on(markup).split(comment["text"])
            assert befores, (comment["text"], address)
            for before in befores:
                nearest = max([*comment["not_on"], comment["on"]], key=before.rfind)
                assert nearest == comment["on"], (comment["text"], address)


def test_the_api_gives_what_it_gave(old):
    for address, reply in old.api.items():
        assert list(differences(reply, api(old.token).get(address).json(), address, WORDING)) == []


def test_passwords_and_links_work_and_ended_access_stays_ended(old, client):
    for link in old.links:  # a backup holds none
        assert ('name="password' in client.get(link).text) == (old.way == "database")
    assert (
        client.post(reverse("sign_in"), {"username": "leaver", "password": old.password}).status_code == 200
    )
    assert client.post(reverse("sign_in"), {"username": "zoe", "password": old.password}).status_code == 302
    assert api(old.ended_token).get("/api/v1/classes/").status_code == 401


def test_waiting_work_is_done_once_and_by_the_schools_own_models(old):
    teacher, waiting = api(old.token), old.waiting

    def send(address, body, **headers):
        return teacher.post(f"/api/v1/{address}/", body, "application/json", headers=headers).json()

    again = send("submissions", waiting["request"], idempotency_key=waiting["key"])
    assert again["id"] == waiting["id"]
    earlier = next(reply for address, reply in old.api.items() if "attempts/?" in address)["results"][0]
    dina = waiting["request"]["pupil"]
    attempt = send(
        "attempts", {name: earlier[name] for name in ("assignment", "sentence", "text")} | {"pupil": dina}
    )
    Job.objects.update(due_at=timezone.now())  # a new job takes its time from the real clock
    run_due_jobs()
    assert not failed_jobs().exists()
    assert [version.problem for version in active_versions()] == ["", ""]
    for sent in (again, attempt):
        assert "adapted-" in teacher.get(sent["result_url"]).json()["model_version"]
