"""Marking from a page that is no longer true, and what a teacher types surviving the page's other buttons."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from classroom import marking
from classroom import work as works
from essays import submissions
from tests.actions import checked, write
from tests.browser.steps import hand_in, open_editor, press, sign_in
from tests.texts import DRIFTING_ESSAY, FOCUSED_ESSAY, TANGENT


@pytest.fixture
def teacher(new_device, school):
    checked(school.work, FOCUSED_ESSAY)
    write(school.work, DRIFTING_ESSAY)
    submissions.hand_in(school.work)
    page = sign_in(new_device(), school.teacher)
    page.goto(reverse("marking", args=[school.assignment.pk, school.pupil.pk]))
    expect(page.locator(".essay mark")).to_be_visible()
    return page


def mark_box(page):
    return page.get_by_role("textbox", name="Mark", exact=True)


def history(school):
    return [(one.mark, one.note) for one in school.work.marks.all()]


def test_two_tabs_erase_nothing_and_the_history_goes_back(teacher, school):
    second, third = teacher.context.new_page(), teacher.context.new_page()
    for tab in (second, third):
        tab.goto(teacher.url)
    mark_box(teacher).fill("16")
    teacher.get_by_label("Comment on the whole").fill("Good start")
    press(teacher, "Save")
    expect(teacher.get_by_text("History of this mark (1)")).to_be_visible()
    second.keyboard.press("ArrowLeft")
    expect(second.get_by_role("heading", name="Carl Test")).to_be_visible()
    mark_box(third).fill("12")
    press(third, "Save")
    expect(third.locator("[data-clash=mark]")).to_contain_text("16")
    third.wait_for_load_state()
    third.keyboard.press("ArrowLeft")
    expect(third.get_by_text("not saved yet. Press Save")).to_be_visible()
    assert history(school) == [("16", "Good start")]

    press(third, "Save")
    third.get_by_text("History of this mark (2)").click()
    expect(third.locator("#mark-history li").last).to_contain_text("Tess Test")
    press(third, "Go back to this")
    expect(mark_box(third)).to_have_value("16")
    assert history(school) == [("16", "Good start"), ("12", "Good start"), ("16", "Good start")]


def test_a_mark_never_lands_on_a_text_that_she_did_not_see(teacher, school):
    works.undo_hand_in(school.work, school.pupil)
    write(school.work, "Hamsters are the best pets.")
    newer = submissions.hand_in(school.work)
    mark_box(teacher).fill("19")
    press(teacher, "Save and next")
    expect(teacher.get_by_role("alert").filter(has_text="handed in anew")).to_be_visible()
    expect(teacher.locator(".essay")).to_have_text("Hamsters are the best pets.")
    assert history(school) == []
    press(teacher, "Save")
    expect(teacher.get_by_text("History of this mark (1)")).to_be_visible()
    assert (school.work.marks.get().mark, school.work.marks.get().hand_in.anchor) == ("19", str(newer.pk))


def test_typed_comments_survive_and_an_added_highlight_waits_for_release(teacher, school, new_device):
    teacher.get_by_label("Comment on the whole").fill("Half written")
    teacher.locator(".sentence").first.click()
    teacher.get_by_label("Comment", exact=True).fill("Why this?")
    press(teacher, "Highlight as off topic")
    expect(teacher.locator(".comment")).to_contain_text("Why this?")
    expect(teacher.locator(".essay mark")).to_have_count(2)
    teacher.locator(".timeline a").last.click()
    expect(teacher.locator(".essay")).to_have_text(FOCUSED_ESSAY)
    expect(teacher.get_by_label("Comment on the whole")).to_have_value("Half written")

    pupil = sign_in(new_device(), school.pupil)
    pupil.goto(reverse("write", args=[school.assignment.pk]))
    expect(pupil.locator(".essay mark")).to_have_text([TANGENT])
    press(teacher, "Release")
    expect(teacher.get_by_role("button", name="Undo release")).to_be_visible()
    pupil.reload()
    expect(pupil.locator(".essay mark")).to_have_count(2)
    expect(pupil.get_by_text("Half written")).to_be_visible()


def test_an_objection_follows_its_sentence_to_the_teacher(new_device, school):
    pupil = sign_in(new_device(), school.pupil)
    editor = open_editor(pupil, school.assignment)
    editor.fill(DRIFTING_ESSAY)
    press(pupil, "Check my writing")
    press(pupil, "I think this fits")
    expect(pupil.get_by_text("Your teacher will see")).to_be_visible()
    editor.fill(DRIFTING_ESSAY.replace(TANGENT, f"{TANGENT[:-1]}!"))
    hand_in(pupil)
    expect(pupil.locator(".essay mark")).to_be_visible()
    teacher = sign_in(new_device(), school.teacher)
    teacher.goto(reverse("marking", args=[school.assignment.pk, school.pupil.pk]))
    expect(teacher.get_by_text("Zoë thinks this fits")).to_be_visible()


def test_instructions_are_back_when_a_revision_is_taken_back(new_device, school):
    write(school.work, DRIFTING_ESSAY)
    submissions.hand_in(school.work)
    marking.set_mark(school.work, "", "Add an example.")
    marking.return_for_revision(school.work)
    works.start_revision(school.work)
    pupil = sign_in(new_device(), school.pupil)
    open_editor(pupil, school.assignment).fill(FOCUSED_ESSAY)
    hand_in(pupil)
    press(pupil, "I was not finished")
    expect(pupil.get_by_role("textbox", name="Your writing")).to_be_editable()
    expect(pupil.get_by_text("Add an example.")).to_be_visible()
