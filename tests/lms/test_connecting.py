import pytest
from django.urls import reverse

from accounts.models import Role
from accounts.services import create_user
from dashboard import audit
from lms import calls, keys
from lms.addresses import is_private, origin_of
from lms.errors import LmsError
from lms.models import Platform, SigningKey
from lms.names import CORE
from tests.lms.platform import CLIENT, DEPLOYMENT, REGISTRATION_TOKEN, running_lms
from tests.lms.steps import click, new_browser
from tests.pages import form_in
from tests.texts import PASSWORD


@pytest.fixture
def admin(db):
    return new_browser(create_user(Role.ADMIN, "Ada", "Test", PASSWORD))


def registration_link(admin, site):
    link = admin.post(reverse("lms_platforms"), {"name": "Hill Moodle", "sites": site}).context["link"]
    return link.removeprefix("http://localhost")


def register(link, lms):
    sent = {"openid_configuration": f"{lms.url}/openid", "registration_token": REGISTRATION_TOKEN}
    return new_browser().get(link, sent)


def problems(admin):
    findings = admin.post(reverse("lms_test", args=[Platform.objects.get().pk])).context["findings"]
    return {finding.title: finding.problem for finding in findings if finding.problem}


def test_a_registration_link_works_once_and_only_for_the_address_given(admin, unconnected_lms):
    lms, link = unconnected_lms, registration_link(admin, f"{unconnected_lms.url}/moodle/")
    with running_lms() as other:
        assert "is not among" in register(link, other).text and other.asked == []
    lms.faults["/register"] = (403, {})
    assert "refused (HTTP 403)" in register(link, lms).text
    lms.faults.clear()
    assert "Hill Moodle is registered" in register(link, lms).text
    platform = Platform.objects.get()
    assert (platform.issuer, platform.client_id, platform.deployments) == (lms.url, CLIENT, [DEPLOYMENT])
    assert "used already" in register(link, lms).text
    assert [(entry.actor.first_name, str(entry)) for entry in audit.entries()] == [
        ("Ada", "Connected the LMS “Hill Moodle”")
    ]


def test_each_change_to_a_connection_is_logged(admin, lms):
    page = reverse("lms_platform", args=[Platform.objects.get().pk])
    for changes in ({"name": "Moodle"}, {"is_on": ""}, {"is_on": "on"}):
        form_in(admin.get(page), "issuer").send(admin, **changes)
    admin.post(reverse("lms_new_key"))
    assert [entry.act for entry in audit.entries()] == [
        "new_lms_key",
        "connect_lms",
        "switch_off_lms",
        "change_lms",
    ]


def test_a_second_lms_cannot_take_the_name_of_the_first(admin, lms):
    with running_lms() as other:
        endpoints = ("authorization_endpoint", "token_endpoint", "jwks_uri", "registration_endpoint")
        other.faults["/openid"] = (200, {"issuer": lms.url} | dict.fromkeys(endpoints, other.url))
        assert "has the same issuer" in register(registration_link(admin, other.url), other).text
    assert Platform.objects.count() == 1


def test_pasted_details_are_checked_and_the_test_names_what_is_wrong(admin, unconnected_lms):
    lms = unconnected_lms
    form, details = (
        form_in(admin.get(reverse("lms_add_platform")), "issuer"),
        lms.details | {"sites": lms.url},
    )
    assert "begins with https" in form.send(admin, **details | {"keys_url": "http://lms.example/keys"}).text
    page = form.send(admin, **details | {"keys_url": f"{lms.url}/wrong"})["Location"]
    lms.faults["/token"] = (401, {})
    found = problems(admin)
    assert set(found) == {"The LMS's keys", "Sending marks", "Reading rosters", "Deployments"}
    assert "HTTP 404" in found["The LMS's keys"]
    lms.faults.clear()
    lms.get_registration().set_tool_key_set(new_browser().get(reverse("lms_keys")).json())
    form_in(admin.get(page), "issuer").send(admin, keys_url=details["keys_url"], deployments=DEPLOYMENT)
    assert problems(admin) == {}


def test_the_admin_learns_of_an_unknown_deployment(admin, lms):
    click(lms, "t1", activity=None, claims={f"{CORE}deployment_id": "12:abc"})
    assert "“12:abc”, is unknown" in admin.get(reverse("lms_platform", args=[Platform.objects.get().pk])).text


def test_our_key_can_be_changed_and_is_stored_sealed(admin, lms, settings):
    first = keys.own_key()[0]
    admin.post(reverse("lms_new_key"))
    published = new_browser().get(reverse("lms_keys")).json()
    assert [key["kid"] for key in published["keys"]] == [keys.own_key()[0], first]
    assert set(published["keys"][0]) == {"kty", "n", "e", "kid", "alg", "use"}
    assert "PRIVATE" not in str(list(SigningKey.objects.values()))
    settings.SECRET_KEY = "that of another server, where a backup was restored"
    signed = keys.sign({"iss": CLIENT})
    lms.get_registration().set_tool_key_set(keys.published())
    assert lms.tool_validate_and_decode(signed)["iss"] == CLIENT


def test_a_call_follows_no_redirect_and_has_limits(unconnected_lms, impatient):
    lms = unconnected_lms

    def assert_fails(fault, words):
        lms.faults["/start"] = fault
        with pytest.raises(LmsError, match=words):
            calls.call([lms.url], "GET", f"{lms.url}/start")

    assert_fails((302, {}, {"Location": f"{lms.url}/keys"}), "sent us elsewhere")
    assert lms.asked == ["/start"]
    assert_fails((200, "x" * (calls.MAX_ANSWER_BYTES + 1)), "more than 4 MB")
    impatient()
    assert_fails("hang", "in time")
    assert_fails("trickle", "in time")


def test_an_address_has_one_reading_or_none():
    assert origin_of("HTTPS://Moodle.Example:443/a?b") == "https://moodle.example"
    for odd in (
        "https://a.example@b.example/",
        "https://a.example\\@b",
        "https://a; *",
        "file:///x",
        "https://a/\n",
    ):
        assert origin_of(odd) == ""
    assert not is_private("http://127.0.0.1.example/") and not is_private(None)
