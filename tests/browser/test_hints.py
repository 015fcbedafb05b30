"""Feedback while the pupil types: hints, and advice that goes when it stops being true."""

import pytest
from playwright.sync_api import expect

from essays import prompts
from tests.browser.steps import expect_saved, open_editor, press, sign_in
from tests.texts import DRIFTING_ESSAY, FOCUSED_ESSAY, TANGENT

SLIPS = "My frend has a cat, and i feed it becos it is a beutiful pet. A dog is diffrent."
UNTOUCHED = """async ([old, span, texts]) => {
  const { Follower, fromServer } = await import("/static/js/spans/follow.js");
  const [hint] = fromServer(old, [span]).spans;
  return texts.map((text) => {
    const found = new Follower(old, text).followUntouched(hint);
    return found && text.slice(found.start, found.end);
  });
}"""


@pytest.fixture
def page(new_device, school):
    return sign_in(new_device(), school.pupil)


def test_hints_come_a_few_at_a_time_and_go_when_mended_or_ignored(page, school):
    editor = open_editor(page, school.assignment)
    assert editor.evaluate("box => [box.spellcheck, box.writingSuggestions]") == [False, "false"]
    drawn, cards = page.locator("#highlights [data-layer=language]"), page.locator("[data-hint]:visible")
    held = []
    page.route("**/hints/?*", lambda route: held.append(route))
    editor.fill(essay := f"{FOCUSED_ESSAY} {SLIPS}")
    press(page, "Check my writing")
    expect(page.locator(".next-step")).to_be_visible()
    expect(page.get_by_text("Looking for hints")).to_be_visible()
    page.unroute("**/hints/?*")
    expect(cards).to_have_count(3)
    expect(drawn).to_have_count(3)
    expect(page.get_by_text("no hints does not mean no mistakes")).to_be_visible()
    assert editor.input_value() == essay

    fixes = {"frend": "friend", "becos": "because", "beutiful": "beautiful", "diffrent": "different"}
    mended, ignored = [words for words in drawn.all_text_contents() if words in fixes][:2]
    press(page, mended)
    expect(page.locator("#bubble")).to_contain_text(fixes[mended])
    page.keyboard.press("Backspace")
    expect(drawn.filter(has_text=mended[:-1])).to_have_count(0)
    expect(page.locator("#bubble")).to_contain_text(fixes[mended])  # to copy from
    editor.fill(essay.replace(mended, fixes[mended]))
    expect(page.locator("#bubble")).to_be_empty()
    expect(cards).to_have_count(3)

    press(page, f"Ignore the hint on {ignored}")
    expect(drawn.filter(has_text=ignored)).to_have_count(0)
    press(page, "Check my writing")
    expect(page.get_by_text("You fixed one thing from the hints.")).to_be_visible()
    expect(cards.first).to_be_visible()
    assert not {mended, ignored} & set(page.locator(".hint-words span").all_text_contents())


def test_a_hint_stands_only_while_its_words_and_their_neighbours_do(new_device):
    page = new_device()
    page.goto("/sign-in/")
    old = "👍 We ran. Then she go home fast. It rained."
    stands = {
        f"Hello! {old} More": True,
        old.replace("fast", "slowly"): True,
        old.replace("We ran", "She go out"): True,
        old.replace("go", "goes"): False,
        old.replace("go", "Go"): False,
        old.replace("go", "go,"): False,
        old.replace("she", "they"): False,
        old.replace("she", "she will"): False,
        old.replace("home", "homes"): False,
        "": False,
    }
    span = {"start": old.index("go"), "end": old.index("go") + 2}
    found = page.evaluate(UNTOUCHED, [old, span, list(stands)])
    assert found == ["go" if does else None for does in stands.values()]


def test_a_warning_goes_when_it_stops_being_true_and_success_looks_different(page, school):
    prompts.edit_prompt(school.prompt, points=[], max_words=55)
    editor, step = open_editor(page, school.assignment), page.locator(".next-step")
    press(page, "Check my writing")
    expect(page.get_by_text("There are no words yet")).to_be_visible()
    editor.fill(DRIFTING_ESSAY)
    expect(page.locator("#editor-problem")).to_be_hidden()

    press(page, "Check my writing")
    expect(step).to_contain_text("Look at one sentence again")
    look = "step => getComputedStyle(step.firstElementChild, '::before').content"
    correction = step.evaluate(look)
    editor.fill(longer := DRIFTING_ESSAY.replace(TANGENT, "A cat is a calm pet for a small family home."))
    expect(step).to_be_hidden()

    press(page, "Check my writing")
    expect(step).to_contain_text("Make it a little shorter")
    expect(page.get_by_text("No sentence is marked now.")).to_be_visible()
    press(page, "Hand in")
    expect(page.get_by_role("dialog")).to_contain_text(f"you have {len(longer.split()) - 55} words too many")
    press(page, "Keep writing")
    editor.fill(FOCUSED_ESSAY)
    expect(step).to_be_hidden()

    press(page, "Check my writing")
    expect(step).to_have_class("next-step is-success")
    assert step.evaluate(look) != correction
    expect_saved(page)
    page.context.set_offline(True)
    press(page, "Check my writing")
    expect(page.locator("#editor-problem")).to_contain_text("No connection")
    page.context.set_offline(False)
    expect(page.locator("#editor-problem")).to_be_hidden()
