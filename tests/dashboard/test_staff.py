import io
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from accounts.models import Role, User
from classroom.models import Assignment
from dashboard.models import AuditEntry
from jobs import chores
from jobs.models import ChoreState
from tests.texts import PASSWORD

NEW_PASSWORD = "heron-maple-stone-41"


def signs_in(user, password=PASSWORD):
    return Client().post("/sign-in/", {"username": user.username, "password": password}).status_code == 302


def choose_password(link, **fields):
    return Client().post(link, {"password": NEW_PASSWORD, **fields})


def test_an_invitation_makes_one_teacher_unless_it_is_cancelled(school, client_for):
    admin = client_for(school.admin)
    used, cancelled = (admin.post(reverse("teachers")).context["link"] for _ in range(2))
    choose_password(used, first_name="Nia", username="nia")
    admin.post(reverse("cancel_invitations"))
    for link in (used, cancelled):
        choose_password(link, first_name="Max", username="max")
    assert list(User.objects.filter(username__in=["nia", "max"]).values_list("role")) == [(Role.TEACHER,)]


def test_a_reset_link_works_once_and_ends_other_sign_ins(school, client_for):
    old_device = client_for(school.teacher)
    link = client_for(school.admin).post(reverse("reset_teacher", args=[school.teacher.pk])).context["link"]
    assert signs_in(school.teacher)
    choose_password(link)
    choose_password(link, password="another-long-one-77")
    assert signs_in(school.teacher, NEW_PASSWORD)
    assert not signs_in(school.teacher)
    assert old_device.get("/").status_code == 302


def test_a_locked_out_admin_gets_back_in_by_command(school):
    call_command("reset_link", school.admin.username, stdout=(output := io.StringIO()))
    choose_password(output.getvalue().split()[-1])
    assert signs_in(school.admin, NEW_PASSWORD)
    with pytest.raises(CommandError, match=f"Admins: {school.admin.username}"):
        call_command("reset_link", "forgotten")
    with pytest.raises(CommandError, match="That is a pupil"):
        call_command("reset_link", school.pupil.username)


def test_a_teacher_leaves_and_their_class_goes_to_another(school, client_for):
    admin, leaver = client_for(school.admin), client_for(school.teacher)
    page = admin.post(reverse("deactivate_teacher", args=[school.teacher.pk]), follow=True)
    assert "Needs a teacher" in page.text
    assert leaver.get("/").status_code == 302
    assert not signs_in(school.teacher)
    admin.post(reverse("hand_over", args=[school.group.pk]), {"teacher": school.other_teacher.pk})
    marking = reverse("assignment", args=[school.assignment.pk])
    assert client_for(school.other_teacher).get(marking).status_code == 200
    admin.post(reverse("reactivate_teacher", args=[school.teacher.pk]))
    assert signs_in(school.teacher)
    assert client_for(school.teacher).get(marking).status_code == 404
    assert [entry.act for entry in AuditEntry.objects.all()] == ["reactivate", "hand_over", "deactivate"]
    assert "Handed a class to Otto Test: Year 5" in admin.get(reverse("audit_log")).text


def test_the_last_admin_stays(school, client_for):
    client_for(school.admin).post(reverse("deactivate_teacher", args=[school.admin.pk]))
    assert signs_in(school.admin)


def test_the_schools_name_and_clocks_reach_its_pages(school, client_for):
    Assignment.objects.update(due_at=datetime(2099, 1, 15, 12, 25, tzinfo=UTC))
    admin = client_for(school.admin)
    assert admin.post(reverse("admin_school"), {"time_zone": "Mars/Base"}).context["form"].errors
    admin.post(reverse("admin_school"), {"name": "Hillside", "time_zone": "Asia/Tokyo"})
    page = client_for(school.pupil).get("/").text
    assert "Hillside" in page
    assert "21:25" in page


def test_the_nightly_chores_follow_the_schools_clocks(school, client_for):
    client_for(school.admin).post(reverse("admin_school"), {"time_zone": "Asia/Tokyo"})
    chores.run_due_chores()
    assert {state.due_at.astimezone(UTC).hour for state in ChoreState.objects.all()} == {17}  # two in Tokyo
