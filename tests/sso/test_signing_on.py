import io
import socket
import zipfile

import pytest
import requests
from django.test import Client
from django.urls import reverse

from accounts.models import User
from accounts.services import reset_password
from classroom.errors import Refused
from dashboard.pupils.erasing import erase_pupil
from dashboard.pupils.export import export_pupil
from sso import oidc
from sso.identities import expect_addresses
from sso.models import Identity, Provider
from tests.sso.provider import provider  # noqa: F401  (fixture)
from tests.texts import PASSWORD


@pytest.fixture
def visit(provider):  # noqa: F811
    """The browser, and the address to which the provider sends it back."""

    def at_provider(**choice):
        client = Client()
        there = client.get(reverse("sso_start", args=[provider.pk]), {"next": "/progress/"})["Location"]
        return client, requests.post(there, choice, allow_redirects=False, timeout=30).headers["Location"]

    return at_provider


def who(client, address=None):
    if address:
        client.get(address)
    return client.get(reverse("session")).json()["user"]


def test_a_listed_address_opens_its_account_only_if_verified_and_only_for_the_first_subject(school, visit):
    expect_addresses(f"zoe@school.test\t{school.pupil.username}")
    assert who(*visit(sub="impostor")) is None
    client, back = visit(sub="zoe-1")
    assert (client.get(back)["Location"], who(client)) == ("/progress/", school.pupil.pk)
    assert who(*visit(sub="zoe-2")) is None
    assert who(*visit(sub="zoe-1")) == school.pupil.pk
    assert User.objects.count() == 6


def test_a_password_connects_an_account_until_it_is_changed(school, visit):
    client, back = visit(sub="zoe-1")
    url = client.get(back)["Location"]
    client.post(url, {"username": school.pupil.username, "password": "wrong"})
    assert not Identity.objects.exists()
    client.post(url, {"username": school.pupil.username, "password": PASSWORD})
    assert who(client) == who(*visit(sub="zoe-1")) == school.pupil.pk
    reset_password(school.pupil)
    assert who(*visit(sub="zoe-1")) is None


def test_a_replay_another_browser_and_a_refusal_sign_nobody_in(school, visit):
    expect_addresses(f"{school.pupil.username}, zoe@school.test")
    client, back = visit(sub="zoe-1")
    other, denied = visit(action="deny")
    assert "not begun in this browser" in Client().get(back, follow=True).text
    assert who(other, back) is None
    assert "access_denied" in other.get(denied, follow=True).text
    assert who(client, back) == school.pupil.pk
    client.post(reverse("sign_out"))
    assert who(client, back) is None


def test_deactivation_export_and_erasure_cover_it(school, visit):
    expect_addresses(f"{school.pupil.username} zoe@school.test")
    who(*visit(sub="zoe-1"))
    User.objects.filter(pk=school.pupil.pk).update(is_active=False)
    client, back = visit(sub="zoe-1")
    assert "switched off" in client.get(back).text
    assert b"zoe-1" in zipfile.ZipFile(io.BytesIO(export_pupil(school.admin, school.pupil))).read(
        "pupil.json"
    )
    erase_pupil(school.admin, school.pupil)
    assert not Identity.objects.exists()


def test_the_admin_is_told_what_is_wrong_with_a_provider(school, client_for, provider, monkeypatch):  # noqa: F811
    def add(where, preset="other"):
        sent = {"preset": preset, "where": where, "client_id": "new", "client_secret": "s4"}
        return client_for(school.admin).post(reverse("sso_settings"), sent, follow=True).text

    assert "starts with https://" in add("http://provider.test")
    assert "Directory (tenant) ID from" in add("common", "entra")
    assert "says that its issuer is" in add(f"{provider.issuer}/")
    assert "not OpenID Connect" in add(f"{provider.issuer}/elsewhere")
    assert "can now sign in" in add(provider.issuer)
    assert Provider.objects.get().client_secret == "s4"
    monkeypatch.setattr(oidc, "TIME_LIMIT_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert "did not answer in time" in add(f"http://127.0.0.1:{silent.getsockname()[1]}")


@pytest.mark.parametrize(
    "line", ["nobody a@school.test", "zoet", "zoet not-an-address", "carlt z@school.test"]
)
def test_one_bad_line_saves_no_address(school, line):
    with pytest.raises(Refused, match="Line 2"):
        expect_addresses(f"zoet z@school.test\n{line}")
    assert not school.pupil.expected_addresses.exists()
