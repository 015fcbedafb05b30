"""What lies around the writing box, on a laptop and on a phone."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from classroom import marking
from classroom import work as works
from essays import prompts, submissions
from essays.drafts import draft_of, plan_of
from tests.actions import finish_jobs, write
from tests.browser.steps import expect_saved, hand_in, open_editor, press, sign_in
from tests.browser.test_every_page import WCAG
from tests.pictures import a_picture
from tests.texts import DRIFTING_ESSAY, FOCUSED_ESSAY, TANGENT

PHONE = (390, 664)  # without the browser's own bars
PASSAGE = "\n\n".join([FOCUSED_ESSAY.replace("pet", "goat")] * 8)
SCROLLING_BOXES = """(part) => {
  let count = 0;
  for (; part !== document.body; part = part.parentElement) {
    count += part.scrollHeight > part.clientHeight && getComputedStyle(part).overflowY === "auto";
  }
  return count;
}"""


def test_the_reading_pictures_words_and_starters_are_beside_the_essay(new_device, school):
    prompts.edit_prompt(
        school.prompt,
        passage=PASSAGE,
        pictures=[a_picture("A red kite")],
        added_words=["loyal"],
        meanings=[{"word": "loyal", "meaning": "always on your side", "example": "My dog is loyal."}],
        starters=["In my opinion…"],
    )
    page = sign_in(new_device(), school.pupil)
    editor, reading = open_editor(page, school.assignment), page.locator("#reading")
    left, right = reading.bounding_box(), editor.bounding_box()
    assert 450 < left["width"] < right["x"]
    assert reading.evaluate(SCROLLING_BOXES) == 1
    assert page.get_by_alt_text("A red kite").evaluate("image => image.decode().then(() => image.width)")

    press(page, "loyal")
    expect(page.locator("#word-meaning")).to_have_text("loyal: always on your side My dog is loyal.")
    assert [one["id"] for one in Axe().run(page, options=WCAG).response["violations"]] == []
    editor.fill("Dogs are fun.")
    editor.press("ControlOrMeta+a")
    page.get_by_text("Ways to start").click()
    press(page, "In my opinion…")
    page.keyboard.type("yes")
    expect(editor).to_have_value("Dogs are fun. In my opinion yes")


def test_the_checklist_shows_what_was_found_for_as_long_as_it_holds(new_device, school):
    states = {"Say what you think": "answered", "Name a pet": "unsure", "Say what it costs": "missing"}
    prompts.edit_prompt(school.prompt, points=list(states))
    write(school.work, FOCUSED_ESSAY)
    submission = submissions.check(school.work)
    finish_jobs()
    found = submission.results.values("verdict", "relevance", "advisories", "sentences").get()
    points = [
        {"text": text, "sentence": 0 if state == "answered" else None, "doubtful": state == "unsure"}
        for text, state in states.items()
    ]
    submission.results.create(model_version="made-up", points=points, **found)
    page = sign_in(new_device(), school.pupil)
    editor, notes = open_editor(page, school.assignment), page.locator("#checklist small")
    expect(notes).to_have_text(["Done", "Not sure. Is it there?", "Not found yet"])
    editor.fill(f"{FOCUSED_ESSAY} A dog costs about twenty pounds a week for its food and the vet.")
    expect(notes).to_have_text(["Done", "", ""])
    expect(page.locator(".next-step")).to_be_hidden()
    editor.fill("Fish swim.")
    expect(notes).to_have_text(["", "", ""])


def test_plan_and_essay_typed_offline_each_come_back_to_their_own_box(new_device, school):
    page = sign_in(new_device(), school.pupil)
    editor = open_editor(page, school.assignment)
    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()); }")
    page.get_by_text("My plan").click()
    page.get_by_role("textbox", name="My plan").fill("1 walks, 2 food")
    editor.fill("Dogs are loyal.")
    expect(page.locator("#plan-state")).to_have_text("Not saved yet")
    expect(open_editor(page, school.assignment)).to_have_value("Dogs are loyal.")
    expect(page.get_by_role("textbox", name="My plan")).to_have_value("1 walks, 2 food")
    expect(page.locator("#plan-state")).to_have_text("Saved")
    expect_saved(page)
    assert (plan_of(school.work).text, draft_of(school.work).text) == ("1 walks, 2 food", "Dogs are loyal.")


def test_on_a_phone_the_box_the_comment_and_handed_in_are_in_view(new_device, school):
    prompts.edit_prompt(school.prompt, passage=PASSAGE)
    page = sign_in(new_device(*PHONE), school.pupil)
    editor = open_editor(page, school.assignment)
    assert editor.bounding_box()["y"] < PHONE[1] - 250
    press(page, "Show the task and the reading")
    assert editor.bounding_box()["y"] > page.locator("#reading").bounding_box()["height"]
    editor.fill("\n\n".join([DRIFTING_ESSAY, FOCUSED_ESSAY, FOCUSED_ESSAY]))
    hand_in(page)
    expect(page.get_by_text("Handed in. Well done!")).to_be_in_viewport()

    finish_jobs()
    marking.add_comment(school.work, school.teacher, f"{school.work.submissions.get().pk}-3", "Why banks?")
    marking.return_for_revision(school.work)
    works.start_revision(school.work)
    editor = open_editor(page, school.assignment)
    editor.fill(f"Hello. {editor.input_value()}")
    sentence = page.locator("#highlights [data-layer=comment]")
    expect(sentence).to_have_text(TANGENT)
    sentence.evaluate("part => part.scrollIntoView({ block: 'center' })")
    words = sentence.bounding_box()
    page.mouse.click(words["x"] + 40, words["y"] + words["height"] / 2)
    expect(page.locator("#bubble")).to_have_text("Your teacher: Why banks?")
    assert 0 < page.locator("#bubble").bounding_box()["y"] - words["y"] - words["height"] < 20


def test_only_an_old_browser_is_told_that_it_is(new_device):
    page = new_device()
    page.goto("/sign-in/")
    expect(page.get_by_text("This browser is too old")).to_be_hidden()
    page.add_init_script("delete window.HTMLDialogElement")
    page.reload()
    expect(page.get_by_text("This browser is too old")).to_be_visible()
