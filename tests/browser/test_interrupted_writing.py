"""Something happens to the work or the task while the pupil writes."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from classroom import work as works
from essays.drafts import draft_of, keep_text
from tests.actions import write
from tests.browser.steps import expect_saved, hand_in, open_editor, press, sign_in

SAVED = "Dogs are loyal, and they keep a whole family fit and happy."
MORE = f"{SAVED} Cats nap."


@pytest.fixture
def page(new_device, school):
    return sign_in(new_device(), school.pupil)


@pytest.fixture
def editor(page, school):
    editor = open_editor(page, school.assignment)
    editor.fill(SAVED)
    expect_saved(page)
    return editor


def test_bringing_a_version_back_keeps_even_a_short_addition(page, editor, school):
    keep_text(school.work, SAVED)
    editor.fill(MORE)
    expect_saved(page)
    press(page, "Earlier versions")
    press(page, "Bring this back")
    expect(editor).to_have_value(SAVED)
    expect_saved(page)
    assert draft_of(school.work).versions.filter(text=MORE).exists()


@pytest.mark.parametrize("is_offline", [False, True])
def test_words_typed_during_a_collection_reach_both(page, editor, school, new_device, is_offline):
    if is_offline:
        page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()); }")
    works.collect(school.work)
    editor.fill(MORE)
    if is_offline:
        page.goto("/")
    expect(page.get_by_role("dialog")).to_contain_text("Your teacher has collected this")
    with page.expect_navigation():
        press(page, "OK")
    page.goto(reverse("write", args=[school.assignment.pk]))
    expect(page.locator("#late-words")).to_contain_text(MORE)
    expect(page.get_by_role("button", name="I was not finished")).to_have_count(0)

    teacher = sign_in(new_device(), school.teacher)
    teacher.goto(reverse("assignment", args=[school.assignment.pk]))
    expect(teacher.get_by_text("Wrote more afterwards")).to_be_visible()
    teacher.get_by_role("link", name="Zoë Test", exact=True).click()
    expect(teacher.locator("ins")).to_have_text("Cats nap.")
    press(teacher, "Undo hand-in")
    expect(teacher.get_by_role("button", name="Collect the draft")).to_be_visible()
    editor = open_editor(page, school.assignment)
    page.get_by_text("You wrote more").click()
    press(page, "Go on with these words")
    expect(editor).to_have_value(MORE)


@pytest.mark.parametrize(("choice", "text"), [("Use this window's", SAVED), ("Use the other window's", MORE)])
def test_handing_in_from_an_older_tab_hands_in_the_chosen_text(page, editor, school, choice, text):
    write(school.work, MORE)
    hand_in(page)
    press(page, choice)
    expect(page.get_by_text("Handed in. Well done!")).to_be_visible()
    assert school.work.submissions.get().text == text


@pytest.mark.parametrize("is_erased", [False, True])
def test_a_withdrawn_task_is_explained_once_with_the_text_to_copy(page, editor, school, is_erased):
    school.assignment.delete() if is_erased else school.assignment.move_to_bin()
    editor.fill(MORE)
    expect(page.get_by_role("dialog")).to_contain_text("This task is closed")
    expect(page.get_by_label("Your newest words")).to_have_value(MORE)
    press(page, "Copy my words")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    press(page, "OK")
    expect(page.get_by_role("textbox", name="Your writing")).to_have_count(0)
    assert page.evaluate("Object.keys(localStorage).filter((name) => name.includes('unsent'))") == []
    assert is_erased or draft_of(school.work).text == MORE
