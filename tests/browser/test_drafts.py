import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from essays.drafts import draft_of
from tests.actions import eventually
from tests.browser.steps import expect_saved, follow, hand_in, open_editor, press, sign_in
from tests.texts import FOCUSED_ESSAY, PASSWORD


@pytest.fixture
def page(new_device, school):
    return sign_in(new_device(), school.pupil)


@pytest.fixture
def editor(page, school):
    editor = open_editor(page, school.assignment)
    editor.fill("Dogs are loyal.")
    expect_saved(page)
    return editor


def test_signed_out_while_writing(page, editor, school):
    Session.objects.all().delete()
    editor.fill("Dogs are loyal. Cats are calm.")
    page.get_by_label("Password").fill("not my password")
    expect(editor).to_be_hidden()
    press(page, "Sign in")
    expect(page.get_by_text("do not match")).to_be_visible()
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect(editor).to_be_focused()
    hand_in(page)
    expect(page.get_by_text("Handed in. Well done!")).to_be_visible()
    assert [one.text for one in school.work.submissions.all()] == ["Dogs are loyal. Cats are calm."]


def test_the_next_pupil_sees_none_of_an_unsent_text_and_its_writer_gets_it_back(page, editor, school):
    Session.objects.all().delete()
    editor.fill("Dogs are loyal. My secret hamster.")
    page.get_by_role("dialog").get_by_role("button", name="Not you? Sign out").click()
    page.wait_for_url("**/sign-in/")
    sign_in(page, school.classmate)
    expect(open_editor(page, school.assignment)).to_have_value("")
    stored = page.evaluate("Object.entries(localStorage).filter(([name]) => name.includes('unsent'))")
    assert len(stored) == 1
    assert "hamster" not in stored[0][1] + page.evaluate("atob", stored[0][1].split(":")[-1])
    press(page, "Not you? Sign out")
    page.wait_for_url("**/sign-in/")

    sign_in(page, school.pupil)
    eventually(lambda: page.title() and draft_of(school.work).text.endswith("hamster."))


def test_offline_typing_survives_a_closed_tab(page, editor, school):
    page.context.set_offline(True)
    editor.fill("Dogs are loyal. Fish are quiet.")
    expect_saved(page, "Not saved yet")
    # Chromium's emulated offline mode lets a closing tab's last request through.
    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()); }")
    page.close()
    assert draft_of(school.work).text == "Dogs are loyal."
    page.context.set_offline(False)
    reopened = page.context.new_page()
    expect(open_editor(reopened, school.assignment)).to_have_value("Dogs are loyal. Fish are quiet.")
    expect_saved(reopened)
    assert draft_of(school.work).text == "Dogs are loyal. Fish are quiet."


def test_a_failed_write_never_shows_saved(page, editor):
    page.route("**/save/", lambda route: route.fulfill(status=500, body="disk full"))
    editor.fill("Dogs are loyal. More.")
    expect_saved(page, "Not saved yet")
    page.unroute("**/save/")
    expect_saved(page)


def test_another_device_goes_on_and_the_older_tab_overwrites_nothing(page, editor, school, new_device):
    tablet = sign_in(new_device(), school.pupil)
    expect(other := open_editor(tablet, school.assignment)).to_have_value("Dogs are loyal.")
    other.fill("Dogs are loyal. From the tablet.")
    expect_saved(tablet)
    editor.fill("Dogs are loyal. From the laptop.")
    press(page, "Use the other window's")
    expect(editor).to_have_value("Dogs are loyal. From the tablet.")
    press(page, "Earlier versions")
    expect(page.locator("#history").get_by_text("From the laptop.")).to_be_visible()


def test_select_all_and_delete_can_be_restored_even_before_it_was_saved(page, editor, school):
    page.context.set_offline(True)
    editor.fill(FOCUSED_ESSAY)
    editor.press("ControlOrMeta+a")
    editor.press("Delete")
    page.context.set_offline(False)
    expect_saved(page)
    editor = open_editor(page, school.assignment)
    press(page, "Earlier versions")
    page.locator("#history li", has_text="every family").get_by_role("button").click()
    expect(editor).to_have_value(FOCUSED_ESSAY)


def test_after_signing_out_back_and_other_tabs_reveal_nothing(page, editor, school):
    other_tab = page.context.new_page()
    open_editor(other_tab, school.assignment)
    follow(page, "My work")
    press(page, "Not you? Sign out")
    page.wait_for_url("**/sign-in/")
    expect(other_tab.get_by_text("This page is signed out")).to_be_visible()
    assert "loyal" not in other_tab.content()
    for _ in range(2):
        page.go_back()
        expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_an_old_tab_never_saves_into_the_next_pupils_account(page, editor, school, new_device):
    page.context.add_cookies(sign_in(new_device(), school.classmate).context.cookies())
    editor.fill("Dogs are loyal. Typed in the old tab.")
    expect(page.get_by_text("This page is signed out")).to_be_visible()
    assert not school.classmate.works.exists()
    assert draft_of(school.work).text == "Dogs are loyal."


def test_the_seal_is_chacha20(page):
    """The test vector of RFC 8439, section 2.4.2, into its second block."""
    sealed = page.evaluate(
        """async (text) => {
          const { chacha20 } = await import("/static/js/seal.js");
          const key = Uint8Array.from({ length: 32 }, (_, index) => index);
          const nonce = Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0x4a, 0, 0, 0, 0);
          return [...chacha20(key, nonce, new TextEncoder().encode(text))];
        }""",
        "Ladies and Gentlemen of the class of '99: If I could offer you only one ",
    )
    assert bytes(sealed[:8] + sealed[64:]).hex() == "6e2e359a2568f980" + "07ca0dbf500d6a61"
