from django.urls import reverse
from playwright.sync_api import expect

from classroom import assigning
from essays import submissions
from tests.actions import finish_jobs, write
from tests.browser.steps import follow, open_editor, press, sign_in
from tests.texts import FOCUSED_ESSAY

SELECT = """(words) => {
  const essay = document.querySelector("[data-text-anchor]");
  const walker = document.createTreeWalker(essay, NodeFilter.SHOW_TEXT);
  while (!walker.nextNode().data.includes(words));
  const at = walker.currentNode.data.indexOf(words);
  getSelection().setBaseAndExtent(walker.currentNode, at, walker.currentNode, at + words.length);
}"""


def test_choosing_a_rubric_marking_by_keys_and_answering_comments(new_device, school):
    assigning.change(school.assignment, scale="20")
    teacher = sign_in(new_device(), school.teacher)
    teacher.goto(reverse("assignment", args=[school.assignment.pk]))
    follow(teacher, "Add a rubric")
    teacher.get_by_role("button", name="Use this : A persuasive essay").click()
    expect(teacher.get_by_role("link", name="Rubric", exact=True)).to_be_visible()
    pupil = sign_in(new_device(), school.pupil)
    open_editor(pupil, school.assignment)
    pupil.get_by_text("What your teacher is looking for").click()
    pupil.get_by_label("Your view is clear").check()
    expect(pupil.locator("#assessed")).to_have_text("Saved.")
    write(school.work, f"Pets 👍🏿\r\n\r\n{FOCUSED_ESSAY}")
    submissions.hand_in(school.work)
    finish_jobs()

    follow(teacher, "Classes")
    follow(teacher, "Mark 1")
    teacher.wait_for_load_state()
    expect(teacher.get_by_text("Pupil: Secure")).to_be_visible()
    teacher.locator(".sentence").nth(1).click()
    teacher.get_by_text("Only some of these words").click()
    for number in (1, 2):
        teacher.locator("#comment-words button").nth(number).click()
    teacher.get_by_role("button", name="sp: ").click()
    expect(teacher.locator(".comment")).to_have_count(1)
    teacher.evaluate(SELECT, "whole family")
    press(teacher, "Comment on these words")
    teacher.get_by_label("Comment", exact=True).fill("Who exactly?")
    press(teacher, "Add comment")
    quotes = [" ".join(FOCUSED_ESSAY.split()[1:3]), "whole family"]
    expect(teacher.locator("[data-layer=comment]")).to_have_text(quotes)

    mark = teacher.get_by_role("textbox", name="Mark", exact=True)
    teacher.get_by_role("heading", name="Zoë Test").click()
    teacher.keyboard.type("3423")
    expect(mark).to_have_value("16")
    teacher.keyboard.press("M")
    teacher.keyboard.type("99\n")
    expect(teacher.get_by_text("from 0 to 20")).to_be_visible()
    expect(mark).to_be_focused()
    mark.fill("17")
    press(teacher, "Release")
    expect(teacher.get_by_role("button", name="Undo release")).to_be_visible()
    expect(teacher.get_by_text("16 of 20 points; you gave another mark")).to_be_visible()

    pupil.reload()
    expect(pupil.get_by_text("Well-chosen evidence convinces")).to_be_visible()
    comment = pupil.locator(".essay .comment", has_text="Who exactly?")
    comment.get_by_label("Reply to your teacher").fill("My mum and me")
    comment.get_by_role("button", name="I have done this").click()
    expect(comment).to_contain_text("You: My mum and me")
    teacher.reload()
    expect(teacher.locator(".comment.is-done")).to_contain_text("My mum and me")
