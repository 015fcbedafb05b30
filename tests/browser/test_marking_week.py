from playwright.sync_api import expect

from classroom.work import open_work
from essays import submissions
from tests.actions import write
from tests.browser.steps import follow, hand_in, open_editor, press, sign_in
from tests.texts import DRIFTING_ESSAY, FOCUSED_ESSAY, PROMPT, TANGENT

FAKE_VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
  { name: "online", lang: "en-GB", localService: false, default: true },
  { name: "on device", lang: "en-GB", localService: true },
];
speechSynthesis.speak = ({ text, voice }) => spoken.push([voice.name, text]);
"""


def test_lesson_marking_revision_and_release(new_device, school):
    teacher = sign_in(new_device(), school.teacher)
    for link in ("Year 5", "Pets", "Live view"):
        follow(teacher, link)
    expect(teacher.locator(".live-tile.not_started")).to_have_count(2)
    pupil = sign_in(new_device(768, 1024), school.pupil)
    open_editor(pupil, school.assignment).fill(DRIFTING_ESSAY)
    press(pupil, "Check my writing")
    expect(teacher.locator(".live-tile.drifting")).to_contain_text("Zoë")
    hand_in(pupil)
    expect(pupil.locator(".essay mark")).to_be_visible()
    write(carl := open_work(school.assignment, school.classmate), FOCUSED_ESSAY)
    submissions.hand_in(carl)

    follow(teacher, "Carl")
    teacher.wait_for_load_state()
    teacher.keyboard.press("m")
    teacher.keyboard.type("8\n")
    expect(teacher.get_by_role("heading", name="Zoë Test")).to_be_visible()
    teacher.get_by_label("Comment on the whole").fill("Nearly there.")
    teacher.get_by_role("button", name=TANGENT).press("Enter")
    teacher.get_by_label("Comment", exact=True).fill("Is this about pets?")
    teacher.get_by_label("Keep it to use again").check()
    press(teacher, "Add comment")
    expect(teacher.locator(".comment")).to_have_count(1)
    teacher.locator(".sentence").first.click()
    press(teacher, "Is this about pets?")
    expect(teacher.locator(".comment")).to_have_count(2)
    teacher.locator(".comment").first.get_by_role("button", name="Delete").click()
    expect(teacher.locator(".comment")).to_have_count(1)
    press(teacher, "Return for revision")
    expect(teacher.get_by_role("button", name="Undo return")).to_be_visible()

    follow(pupil, "My work")
    follow(pupil, "Read it")
    expect(pupil.get_by_text("Nearly there.")).to_be_visible()
    expect(pupil.locator("span:has(mark) + .comment")).to_contain_text("Is this about pets?")
    press(pupil, "Revise")
    editor = pupil.get_by_role("textbox", name="Your writing")
    expect(editor).to_have_value(DRIFTING_ESSAY)
    editor.fill(FOCUSED_ESSAY)
    hand_in(pupil)
    expect(pupil.get_by_text("Handed in. Well done!")).to_be_visible()

    teacher.keyboard.press("ArrowLeft")
    expect(teacher.get_by_label("Mark", exact=True)).to_have_value("8")
    follow(teacher, "Pets")
    follow(teacher, "Mark 1")
    expect(teacher.locator("del")).to_contain_text("central bank")
    teacher.get_by_label("Mark", exact=True).fill("9")
    press(teacher, "Save and next")
    press(teacher, "Release 2 marks")
    expect(teacher.get_by_text("Released 2 marks")).to_be_visible()
    pupil.reload()
    expect(pupil.get_by_text("Your mark: 9")).to_be_visible()


def test_reading_aloud_uses_only_a_voice_on_the_device_and_text_size_is_remembered(new_device, school):
    page = new_device()
    page.add_init_script(FAKE_VOICES)  # a test machine has no voices
    editor = open_editor(sign_in(page, school.pupil), school.assignment)
    page.get_by_role("button", name="Read to me").first.press("Enter")
    assert page.evaluate("spoken") == [["on device", PROMPT]]

    def size():
        return editor.evaluate("box => parseFloat(getComputedStyle(box).fontSize)")

    normal = size()
    press(page, "Text size")
    page.reload()
    assert size() > normal
