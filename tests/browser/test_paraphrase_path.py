from playwright.sync_api import expect

from paraphrase.models import TeacherRating
from tests.browser.steps import follow, hand_in, press, sign_in
from tests.texts import GOOD_PARAPHRASE, SOURCE


def test_author_assign_attempt_feedback_retry_and_correct(new_device, school):
    teacher = sign_in(new_device(), school.teacher)
    follow(teacher, "Library")
    follow(teacher, "New exercise")
    teacher.get_by_label("Title").fill("Beavers")
    teacher.get_by_label("Passage").fill(f"Beavers are busy. {SOURCE} They eat bark.")
    teacher.get_by_label(SOURCE).check()
    press(teacher, "Save exercise")
    teacher.get_by_label("Try an answer").fill("A dam protects a beaver's home.")
    press(teacher, "Try it")
    expect(teacher.locator(".rating")).to_have_count(4)
    press(teacher, "Save as model answer")
    expect(teacher.get_by_text("The model answer is saved")).to_be_visible()
    follow(teacher, "Assign")
    press(teacher, "Assign")
    expect(teacher.get_by_text("is assigned")).to_be_visible()

    pupil = sign_in(new_device(), school.pupil)
    follow(pupil, "Start Beavers")
    answer = pupil.get_by_role("textbox", name="Your answer")
    answer.fill(SOURCE)
    press(pupil, "Check my answer")
    expect(pupil.locator(".rating", has_text="My own words")).to_contain_text("Not yet")
    expect(pupil.locator(".side-by-side mark.copied").last).to_contain_text("build dams across rivers")
    press(pupil, "Try again")
    expect(answer).to_be_focused()
    answer.fill(GOOD_PARAPHRASE)
    press(pupil, "Check my answer")
    expect(pupil.locator(".rating", has_text="Overall")).to_contain_text("Well done")
    expect(pupil.get_by_text("A dam protects")).to_be_visible()
    expect(pupil.locator("ol.list")).to_contain_text(SOURCE)
    follow(pupil, "See my answers")
    hand_in(pupil)
    expect(pupil.get_by_text("Handed in. Well done!")).to_be_visible()

    follow(teacher, "Beavers")
    follow(teacher, "Sentence 1: Well done")
    teacher.locator("summary", has_text="Overall").first.click()
    press(teacher, "Overall: 4")
    expect(teacher.locator("summary", has_text="Overall").first).to_contain_text("4 of 6, yours")
    assert list(TeacherRating.objects.values_list("attempt__text", "score")) == [(GOOD_PARAPHRASE, 4)]
