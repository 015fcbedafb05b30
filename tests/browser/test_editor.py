import random

import pytest
from playwright.sync_api import expect

from classroom import marking
from documents.words import count_words
from essays.drafts import draft_of
from essays.submissions import correct_highlight
from tests.actions import checked
from tests.browser.steps import expect_saved, open_editor, press, sign_in
from tests.texts import DRIFTING_ESSAY, TANGENT


@pytest.fixture
def page(new_device, school):
    return sign_in(new_device(), school.pupil)


@pytest.fixture
def editor(page, school):
    return open_editor(page, school.assignment)


def put_cursor(editor, position):
    editor.evaluate("(box, at) => { box.focus(); box.setSelectionRange(at, at); }", position)


def test_a_highlight_after_an_emoji_covers_exactly_its_sentence(page, school):
    submission = checked(school.work, "I love dogs 👍🏿.\r\nTaxes rose.")
    open_editor(page, school.assignment)
    expect(page.locator("#feedback h2")).to_be_visible()
    for index in (0, 1):
        correct_highlight(submission, index, school.teacher, is_off_topic=True)
    marking.set_mark(school.work, "7", "")
    marking.release(school.work)
    page.reload()
    expect(page.locator("#highlights mark")).to_have_count(2)
    assert page.locator("#highlights mark").all_text_contents() == ["I love dogs 👍🏿.", "Taxes rose."]


def test_a_highlight_follows_its_sentence_goes_when_rewritten_and_returns_on_undo(page, editor):
    marks = page.locator("#highlights mark")
    editor.fill(DRIFTING_ESSAY)
    press(page, "Check my writing")
    expect(marks).to_have_text([TANGENT])
    put_cursor(editor, 0)
    page.keyboard.type("Yes! ")
    expect(marks).to_have_text([TANGENT])
    put_cursor(editor, editor.input_value().index("bank"))
    page.keyboard.type("x")
    expect(marks).to_have_text([mended := TANGENT.replace("bank", "xbank")])
    start = editor.input_value().index(mended)
    editor.evaluate("(box, [from, to]) => box.setSelectionRange(from, to)", [start, start + len(mended)])
    page.keyboard.insert_text("Pets cost money.")
    expect(marks).to_have_count(0)
    page.keyboard.press("ControlOrMeta+z")
    expect(marks).to_have_text([mended])
    assert editor.evaluate("box => box.scrollHeight <= box.clientHeight")


def test_feedback_that_arrives_during_ime_typing_disturbs_nothing(page, editor):
    held = []
    page.route("**/feedback/?*", lambda route: held.append(route))
    editor.fill(DRIFTING_ESSAY)
    press(page, "Check my writing")
    put_cursor(editor, 0)
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "ni", "selectionStart": 2, "selectionEnd": 2})
    page.unroute("**/feedback/?*")
    expect(page.locator("#highlights mark")).to_have_text([TANGENT])
    keyboard.send("Input.insertText", {"text": "你"})
    page.keyboard.type("! ")
    expect(editor).to_have_value(f"你! {DRIFTING_ESSAY}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("...", "There are no words yet"),
        ("word " * 20_001, "This is too long"),
        ("Me gustan mucho los perros porque son muy buenos amigos y juegan conmigo.", "only read English"),
    ],
    ids=["empty", "too long", "not English"],
)
def test_a_text_that_cannot_be_checked_is_explained_and_kept(page, editor, school, text, message):
    editor.fill(text)
    press(page, "Check my writing")
    expect(page.get_by_text(message)).to_be_visible()
    expect_saved(page)
    assert editor.input_value() == draft_of(school.work).text == text


def test_editor_and_server_count_the_same_words(page, editor):
    editor.fill("I don’t like rain/snow.\nIt's ice-cold.")
    expect(page.locator("#word-count")).to_have_text("7 words")
    seeded = random.Random(0)
    letters = "ab é\u0308 '’`-‑_/.,:19٣²½ 李👍🏿\u00a0\u00ad\n"
    texts = ["".join(seeded.choices(letters, k=30)) for _ in range(500)]
    script = "async (texts) => texts.map((await import('/static/js/words.js')).countWords)"
    assert page.evaluate(script, texts) == [count_words(text) for text in texts]
