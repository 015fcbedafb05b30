from django.urls import reverse
from playwright.sync_api import expect

from tests.texts import PASSWORD


def press(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    button.wait_for()
    button.page.wait_for_load_state()  # a button shows before the script that serves it has run
    button.click()


def follow(page, name):
    link = page.get_by_role("link", name=name).first
    link.click()
    link.page.wait_for_load_state()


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
