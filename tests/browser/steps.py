from django.urls import reverse
from playwright.sync_api import expect

from tests.texts import PASSWORD


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def sign_in(page, username, password=PASSWORD):
    page.goto("/sign-in/")
    page.get_by_label("Username").fill(str(getattr(username, "username", username)))
    page.get_by_label("Password").fill(password)
    press(page, "Sign in")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    return page


def open_editor(page, assignment):
    page.goto(reverse("write", args=[assignment.pk]))
    editor = page.get_by_role("textbox", name="Your writing")
    expect(editor).to_be_editable()
    return editor


def expect_saved(page, state="Saved"):
    expect(page.locator("#save-state")).to_have_text(state)


def hand_in(page):
    press(page, "Hand in")
    press(page, "Yes, hand it in")
