"""Sign out on a shared laptop, with the network or the server down."""

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from essays.drafts import draft_of
from tests.actions import eventually
from tests.browser.steps import expect_saved, open_editor, press, sign_in

UNSENT = "Dogs are loyal. My secret hamster."


@pytest.fixture
def page(new_device, school):
    page = sign_in(new_device(), school.pupil)
    open_editor(page, school.assignment).fill("Dogs are loyal.")
    expect_saved(page)
    return page


def type_and_sign_out(page):
    page.get_by_role("textbox", name="Your writing").fill(UNSENT)
    press(page, "Not you? Sign out")
    assert page.get_by_role("textbox").count() == 0
    expect(page.get_by_text("You are signed out here")).to_be_visible()


def test_offline_every_tab_hides_and_on_reconnecting_the_words_go_in_and_the_sign_in_ends(page, school):
    open_editor(other_tab := page.context.new_page(), school.assignment)
    page.context.set_offline(True)
    type_and_sign_out(page)
    expect(other_tab.get_by_text("This page is signed out")).to_be_visible()
    for tab in (page, other_tab):
        assert "loyal" not in tab.content() and "Zoë" not in tab.content()
    page.context.set_offline(False)
    page.wait_for_url("**/sign-in/")
    assert not Session.objects.exists()
    page.go_back()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    sign_in(page, school.pupil)
    eventually(lambda: page.title() and draft_of(school.work).text == UNSENT)


def test_with_the_server_down_and_the_tab_closed_the_next_person_gets_the_sign_in_page(page, school):
    page.route("**/*", lambda route: route.fulfill(status=502, body="Bad gateway"))
    type_and_sign_out(page)
    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()); }")  # also as it closes
    page.close()
    assert Session.objects.count() == 1

    tab = page.context.new_page()
    tab.goto(reverse("write", args=[school.assignment.pk]))
    expect(tab.get_by_role("heading", name="Sign in")).to_be_visible()
    assert not Session.objects.exists()
    sign_in(tab, school.pupil)
    expect(open_editor(tab, school.assignment)).to_have_value(UNSENT)


def test_a_tab_that_is_still_trying_does_not_sign_the_next_person_out(page, school):
    page.route("**/sign-out/", lambda route: route.abort())
    type_and_sign_out(page)
    tab = sign_in(page.context.new_page(), school.classmate)
    page.unroute("**/sign-out/")
    page.wait_for_url("**/sign-in/")
    tab.reload()
    expect(tab.get_by_text("Carl Test")).to_be_visible()


def test_it_holds_when_the_network_failed_while_the_page_was_loading(page):
    page.route("**/js/page.js", lambda route: route.abort())
    page.route("**/sign-out/", lambda route: route.fulfill(status=502, body="Bad gateway"))
    page.goto("/")
    press(page, "Not you? Sign out")
    expect(page.get_by_text("Bad gateway")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
