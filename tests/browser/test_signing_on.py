from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from essays.drafts import draft_of
from sso.identities import expect_addresses
from tests.browser.steps import expect_saved, follow, open_editor
from tests.sso.provider import provider  # noqa: F401  (fixture)


def choose_account(page):
    page.locator("button[name=sub][value=zoe-1]").click()


def test_signing_in_again_in_mid_essay_needs_no_password_and_loses_nothing(new_device, school, provider):  # noqa: F811
    expect_addresses(f"{school.pupil.username} zoe@school.test")
    page = new_device()
    page.goto("/")
    follow(page, "Sign in with School")
    choose_account(page)
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    editor = open_editor(page, school.assignment)
    Session.objects.all().delete()
    editor.fill("Dogs are loyal.")
    with page.context.expect_page() as opened:
        follow(page, "Sign in with your school account")
    choose_account(opened.value)
    expect(opened.value.get_by_text("You are signed in again")).to_be_visible()
    expect_saved(page)
    assert draft_of(school.work).text == "Dogs are loyal."
