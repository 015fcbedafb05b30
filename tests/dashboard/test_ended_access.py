"""Access that was ended stays ended, through a restore and a reactivation."""

import io
import re
import threading
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import links
from accounts.models import Role, User
from accounts.services import create_user, reset_password
from api.models import Token
from api.tokens import create_token
from classroom import classes
from dashboard import audit, staff
from dashboard.backup import running, saving
from dashboard.models import AuditEntry, Backup
from dashboard.pupils.erasing import erase_pupil
from jobs import heartbeats
from jobs.models import Heartbeat
from tests.texts import PASSWORD

restores = pytest.mark.django_db(transaction=True)


@pytest.fixture
def run(settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "backups"

    def command(*words):
        call_command(*words, stdout=(output := io.StringIO()))
        return output.getvalue().strip()

    return command


def works(token):
    return Client().get("/api/v1/classes/", headers={"Authorization": f"Bearer {token}"}).status_code == 200


def signs_in(user, password=PASSWORD):
    sent = {"username": user.username, "password": password}
    return Client().post(reverse("sign_in"), sent).status_code == 302


@restores
def test_a_restore_ends_again_what_was_ended_after_the_backup(school, run, client_for):
    kept, revoked = create_token(school.teacher, "Kept"), create_token(school.teacher, "Leaked")
    leavers = create_token(school.other_teacher, "Left")
    helper = create_user(Role.TEACHER, "Hana", "Test", PASSWORD)
    school.group.teachers.add(helper)
    invitation, browser, code = links.invite(Role.ADMIN), client_for(school.pupil), school.group.join_code
    path = run("backup")
    Token.objects.filter(name="Leaked").delete()
    staff.deactivate(school.admin, school.other_teacher)
    card, erased_id = reset_password(school.pupil), school.classmate.pk
    erase_pupil(school.admin, school.classmate)
    classes.set_joining(school.group, is_open=False)
    classes.remove_teacher(school.group, helper)

    told = run("restore", path)
    assert [works(token) for token in (kept, revoked, leavers)] == [True, False, False]
    assert not signs_in(school.other_teacher) and signs_in(school.teacher)
    assert not signs_in(school.pupil) and signs_in(school.pupil, card.password)
    assert not User.objects.filter(pk=erased_id).exists()
    assert classes.class_with_code(code) is None
    assert classes.class_with_code(school.other_group.join_code)
    assert browser.get("/").status_code == 302 and 'name="password' not in Client().get(invitation).text
    for words in (
        "deactivated: ottot.",
        "Leaked (tesst)",
        "password: zoet.",
        f"no. {erased_id}",
        "hanat (Year 5)",
    ):
        assert words in told
    assert "Kept" not in told

    told = run("restore", path, "--as-it-was")
    assert works(revoked) and signs_in(school.pupil) and User.objects.filter(pk=erased_id).exists()
    assert "Leaked (tesst)" in told


@restores
def test_an_erasure_outlives_a_restore_from_before_the_pupil_came(school, run):
    earlier = run("backup")
    newcomer = create_user(Role.PUPIL, "Nina", "Test", PASSWORD)
    later, erased_id = run("backup"), newcomer.pk
    erase_pupil(school.admin, newcomer)
    run("restore", earlier)
    assert create_user(Role.PUPIL, "Noor", "Test", PASSWORD).pk > erased_id
    run("restore", later)
    assert not User.objects.filter(first_name="Nina").exists()


@restores
@pytest.mark.parametrize("database", ["empty", "another school's", "a spare machine's"])
def test_a_restore_that_cannot_know_what_ended_lists_what_works(school, run, client_for, database):
    token, path = create_token(school.teacher, "Gradebook"), run("backup")
    if database == "a spare machine's":  # as it was before the token and the password were made
        Backup.objects.all().delete()
        Token.objects.all().delete()
        reset_password(school.teacher)
    else:
        run("flush", "--no-input")
    if database == "another school's":
        other = User.objects.create(pk=school.teacher.pk, username="x", role=Role.ADMIN, is_active=False)
        AuditEntry.objects.create(act=audit.Act.ERASE, actor=other, subject_number=school.pupil.pk)
    told = run("restore", path)
    assert "Gradebook (tesst)" in told and "adat, ottot, tesst" in told
    assert works(token) and signs_in(school.teacher) and signs_in(school.pupil)
    assert "A backup was restored" in client_for(school.admin).get(reverse("admin_tokens")).text


@restores
def test_a_restore_that_leaves_no_admin_gives_a_link_for_one(school, run):
    path = run("backup")
    staff.deactivate(create_user(Role.ADMIN, "Newer", "Test", PASSWORD), school.admin)
    link = re.search(r"/welcome/\S+", run("restore", path))[0]
    assert not signs_in(school.admin)
    assert 'name="password' in Client().get(link).text


@restores
def test_a_restore_is_refused_while_any_part_of_the_site_runs(school, run, monkeypatch):
    path = run("backup")
    with running.site_running(), running.site_running(), pytest.raises(CommandError, match="site is running"):
        run("restore", path)

    def another_beat(_seconds):
        Heartbeat.objects.update(seen_at=timezone.now() + timedelta(seconds=1))

    heartbeats.beat(Heartbeat.Role.WORKER)  # of a process that holds no lock
    monkeypatch.setattr(running, "sleep", another_beat)
    with pytest.raises(CommandError, match="site is running"):
        run("restore", path)
    assert saving.saved("before-restore") == []
    monkeypatch.setattr(running, "sleep", lambda _seconds: None)
    assert "Restored" in run("restore", path)


@restores
def test_the_site_waits_for_a_restore():
    has_started = threading.Event()

    def start():
        with running.site_running():
            has_started.set()
        connection.close()

    with running.site_stopped():
        (thread := threading.Thread(target=start)).start()
        assert not has_started.wait(0.3)
    thread.join(60)
    assert has_started.is_set()


@pytest.mark.parametrize("by_an_older_release", [False, True])
def test_reactivating_a_teacher_brings_back_no_token(school, by_an_older_release):
    token = create_token(school.teacher, "Gradebook")
    if by_an_older_release:
        User.objects.filter(pk=school.teacher.pk).update(is_active=False)
    else:
        staff.deactivate(school.admin, school.teacher)
    staff.reactivate(school.admin, school.teacher)
    assert signs_in(school.teacher) and not works(token)


def test_the_admin_revokes_the_tokens_that_the_page_showed_and_only_once(school, client_for):
    shown = [create_token(user, "Gradebook") for user in (school.teacher, school.pupil)]
    admin, url = client_for(school.admin), reverse("admin_tokens")
    everything = re.search(r'name="revoke" value="([^"]+)"', admin.get(url).text)[1]
    newer = create_token(school.teacher, "Newer")
    assert "Tokens revoked: 2" in admin.post(url, {"revoke": everything}, follow=True).text
    for repeated in (everything, "nonsense", "9" * 40):
        assert "revoked already" in admin.post(url, {"revoke": repeated}, follow=True).text
    assert [works(token) for token in (*shown, newer)] == [False, False, True]
    assert admin.get(reverse("audit_log")).text.count("Revoked an API token of") == 2
