import io
import zipfile
from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit

import jwt
import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import Role, User
from accounts.services import create_user
from classroom.library.starters import starters
from dashboard import staff
from dashboard.pupils.erasing import erase_pupil
from dashboard.pupils.export import export_pupil
from lms import launches
from lms.models import Identity, Launch, Member, Platform
from lms.names import CORE, DEEP_LINKING
from tests.lms.platform import CLIENT, ROLE, key_pair
from tests.lms.steps import account, add_activity, address_of, arrive, begin, click, new_browser, work_off
from tests.texts import PASSWORD


def signed_in(browser):
    return browser.get("/session/").json()["user"]


def assert_refused(answer, words, browser=None):
    assert answer.status_code == 400 and words in answer.text
    assert signed_in(browser or answer.client) is None


def test_a_pupils_click_opens_the_assignment_in_place_of_whoever_was_signed_in(lms, assignment):
    answer = click(lms, "p1", browser=new_browser(account("t1")))
    assert answer["Location"] == reverse("write", args=[assignment.pk])
    assert signed_in(answer.client) == account("p1").pk
    assert (account("p1").name, account("p1").has_usable_password()) == ("Pia Łoś", False)
    assert lms.activities[0]["lineItem"]["scoreMaximum"] == 10 and assignment.scale == "10"
    assert not Launch.objects.exclude(arrival={}).exists()


def test_each_bad_launch_gets_a_page_that_names_the_cause(lms, assignment):
    elsewhere = {"accept_types": ["ltiResourceLink"], "deep_link_return_url": "https://other.example/"}
    cases = [
        ({"seconds": -120}, "too old"),
        ({"claims": {"aud": "another-tool"}}, "meant for another place"),
        ({"claims": {"aud": [CLIENT, "another-tool"], "azp": "another-tool"}}, "another tool"),
        ({"claims": {"iss": lms.url[:-1]}}, "meant for another place"),
        ({"claims": {f"{CORE}target_link_uri": "https://other.example/"}}, "meant for another place"),
        ({"claims": {f"{CORE}deployment_id": "new-7"}}, "“new-7”, is unknown"),
        ({"claims": {f"{CORE}version": "1.1"}}, "only LTI 1.3"),
        ({"claims": {f"{CORE}context": []}}, "inside a course"),
        ({"claims": {"sub": "a\x00b"}}, "who you are"),
        ({"claims": {f"{CORE}roles": [f"{ROLE}Mentor", f"{ROLE}Administrator"]}}, "neither a student"),
        ({"activity": None}, "Only a teacher"),
    ]
    for changes, words in cases:
        assert_refused(click(lms, "p1", **changes), words)
    browser = new_browser()
    posted = begin(lms, browser, "t1", activity=None)
    claims = jwt.decode(posted["id_token"], options={"verify_signature": False})
    claims[f"{DEEP_LINKING}deep_linking_settings"] = elsewhere
    posted["id_token"] = lms.get_registration().platform_encode_and_sign(claims)
    assert_refused(arrive(browser, posted), "https://other.example is not among", browser)


def test_a_launch_without_the_lms_signature_is_refused(lms, assignment):
    browser = new_browser()
    posted = begin(lms, browser, "p1")
    claims = jwt.decode(posted["id_token"], options={"verify_signature": False})
    signings = [(None, "none"), ("k" * 32, "HS256"), (key_pair("second")[0], "RS256")]
    for token in ("", "é.b.c", *(jwt.encode(claims, *signing) for signing in signings)):
        assert_refused(arrive(browser, posted | {"id_token": token}), "cannot be trusted", browser)
    assert_refused(arrive(browser, posted | {"state": "made-up"}), "did not start here", browser)
    assert Platform.objects.get().last_refusal == ""


def test_a_launch_works_once_and_not_for_long(lms, assignment, monkeypatch):
    browser = new_browser()
    posted, later = begin(lms, browser, "p1"), begin(lms, browser, "p1")
    entered = arrive(browser, posted)
    assert signed_in(browser) == account("p1").pk
    browser.post(reverse("sign_out"))
    assert_refused(arrive(browser, posted), "used already", browser)
    assert_refused(arrive(browser, posted | {"state": later["state"]}), "used already", browser)
    assert_refused(browser.get(address_of(entered)), "used already")
    monkeypatch.setattr(launches, "VALID_FOR", timedelta(seconds=-1))
    assert_refused(arrive(browser, later), "too old", browser)


def test_a_launch_opens_only_in_the_browser_that_began_it(lms, assignment):
    first, second = new_browser(), new_browser()
    begin(lms, second, "p2")
    answer = arrive(second, begin(lms, first, "p1"))
    assert_refused(answer, "another browser")
    assert_refused(first.get(address_of(answer)), "used already")


def test_the_lms_can_change_its_key_and_the_old_one_then_stops_working(lms, assignment):
    browser = new_browser()
    with_old_key = begin(lms, browser, "p2")
    lms.use_key("second")
    assert click(lms, "p1").status_code == 302
    assert_refused(arrive(browser, with_old_key), "cannot be trusted", browser)


def test_keys_are_kept_for_an_hour_and_a_silent_lms_is_named(lms, assignment, impatient):
    lms.faults["/keys"] = "hang"
    assert click(lms, "p1").status_code == 302
    Platform.objects.update(keys_read_at=timezone.now() - timedelta(hours=2))
    impatient()
    assert_refused(click(lms, "p1"), "did not answer in time")


def test_only_a_connected_lms_may_frame_the_first_page_and_no_other(lms):
    browser, login = new_browser(), lms.click("p1").removeprefix("http://localhost")
    page = browser.get(login)
    assert page["Content-Security-Policy"].endswith(f"frame-ancestors {lms.url}")
    assert "X-Frame-Options" not in page and not page.cookies
    assert browser.get("/sign-in/")["X-Frame-Options"] == "DENY"
    Platform.objects.update(is_on=False)
    assert_refused(browser.get(login), "not connected")
    Platform.objects.all().delete()
    assert browser.get(login)["Content-Security-Policy"].endswith("frame-ancestors 'none'")


def test_a_name_or_an_admins_role_there_opens_no_account_here(lms):
    admin = create_user(Role.ADMIN, "Tara", "Quill", PASSWORD)
    roles = [f"{ROLE}Instructor", "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Administrator"]
    claims = {f"{CORE}roles": roles, "preferred_username": admin.username}
    answer = click(lms, "t1", activity=None, browser=new_browser(admin), claims=claims)
    assert signed_in(answer.client) == account("t1").pk != admin.pk
    assert account("t1").role == Role.TEACHER


def test_a_teacher_keeps_her_account_by_giving_its_password(lms, assignment):
    own, admin = (create_user(role, "Noor", "Aziz", PASSWORD) for role in (Role.TEACHER, Role.ADMIN))
    lms.people["t2"] = ("Noor Aziz", "Instructor")
    click(lms, "t1")
    work_off()
    from_roster, browser = account("t2"), new_browser()
    page = address_of(arrive(browser, begin(lms, browser, "t2")))
    assert "do not match" in browser.post(page, {"username": own.username, "password": "wrong"}).text
    assert (
        "never opens an admin" in browser.post(page, {"username": admin.username, "password": PASSWORD}).text
    )
    assert signed_in(browser) is None
    browser.post(page, {"username": own.username, "password": PASSWORD})
    assert signed_in(browser) == signed_in(click(lms, "t2").client) == own.pk
    assert own in assignment.school_class.teachers.all()
    assert not User.objects.filter(pk=from_roster.pk).exists()


def test_a_deactivated_teacher_stays_out_in_either_role(lms, assignment):
    as_learner = {f"{CORE}roles": [f"{ROLE}Learner"]}
    teacher = account("t1")
    assert User.objects.get(pk=signed_in(click(lms, "t1", claims=as_learner).client)).is_pupil
    staff.deactivate(create_user(Role.ADMIN, "Ada", "", PASSWORD), teacher)
    assert_refused(click(lms, "t1"), "switched off")
    assert_refused(click(lms, "t1", claims=as_learner), "switched off")


def test_export_and_erasure_cover_the_identity(lms, assignment):
    admin, pupil = create_user(Role.ADMIN, "Ada", "", PASSWORD), account("p1")
    exported = zipfile.ZipFile(io.BytesIO(export_pupil(admin, pupil))).read("pupil.json").decode()
    assert '"subject": "p1"' in exported and '"p2"' not in exported and "SigningKey" not in exported
    erase_pupil(admin, pupil)
    assert not Identity.objects.filter(subject="p1").exists() and Member.objects.count() == 3


@pytest.mark.parametrize("referer", ["http://localhost/lms/login/", "https://other.example/"])
def test_only_our_own_frame_can_collect_a_choice(lms, referer):
    add_activity(lms)
    browser = new_browser()
    frame = browser.get(lms.click("t1").removeprefix("http://localhost")).context
    asked = browser.get(f"{frame['begin_url']}&frame={frame['frame']}", headers={"Referer": referer})
    query = dict(parse_qsl(urlsplit(asked["Location"]).query))
    page = arrive(browser, lms.launch_for(query))["Location"]
    assert "Please fill this in" in browser.post(page, {"write": "", "write-title": "Rain"}).text
    browser.post(page, {"pick": "", "pick-task": f"starter-{next(iter(starters()))}"})
    collected = new_browser().post(reverse("lms_collect_choice"), {"secret": frame["secret"]}).json()
    assert ("jwt" in collected) == ("localhost" in referer)
    if "jwt" in collected:
        claims = lms.tool_validate_and_decode(collected["jwt"])
        assert claims[f"{DEEP_LINKING}data"] == "kept for the LMS"
        assert "lineItem" not in claims[f"{DEEP_LINKING}content_items"][0]
