from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.links import first_admin_link, invite
from accounts.models import OneTimeLink, Role, User
from tests.texts import PASSWORD

ACCOUNT = {"first_name": "Ada", "username": "Ada", "password": PASSWORD}


def test_the_first_link_creates_the_admin_once(db, client, client_for):
    stale, link = first_admin_link(), first_admin_link()
    assert client.get(stale).status_code == 404
    assert client.post(link, ACCOUNT).status_code == 302
    assert client_for(None).post(link, ACCOUNT | {"username": "eve"}).status_code == 404
    assert list(User.objects.values_list("username", "role")) == [("ada", "admin")]
    assert first_admin_link() is None


def test_a_weak_password_is_refused_without_using_up_the_link(db, client):
    link = invite(Role.TEACHER)
    assert "too common" in client.post(link, ACCOUNT | {"password": "password123"}).text
    assert client.post(link, ACCOUNT).status_code == 302
    assert User.objects.get().role == Role.TEACHER


def test_an_old_link_has_ended(db, client):
    link = invite(Role.TEACHER)
    OneTimeLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert "This link has ended" in client.post(link, ACCOUNT).text


def test_a_tablets_capital_and_space_do_not_matter(school, client):
    client.post(reverse("sign_in"), {"username": "Zoet ", "password": PASSWORD})
    page = client.get("/")
    assert "Zoë Test" in page.text
    assert "Not you? Sign out" in page.text
    assert page["Cache-Control"] == "no-store"


@pytest.mark.parametrize("target", ["https://elsewhere.example/", "//elsewhere.example/", "sign_out"])
def test_sign_in_leads_only_to_this_site(school, client, target):
    response = client.post(f"/sign-in/?next={target}", {"username": "zoet", "password": PASSWORD})
    assert response.url == "/"


def test_changing_a_password_needs_the_current_one(school, client_for):
    client, new = client_for(school.teacher), "another-long-one"
    assert "not your password" in client.post("/password/", {"current": "wrong", "password": new}).text
    client.post("/password/", {"current": PASSWORD, "password": new})
    assert User.objects.get(pk=school.teacher.pk).check_password(new)
    assert client.get("/").status_code == 200
