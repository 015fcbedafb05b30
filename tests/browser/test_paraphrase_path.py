from django.urls import reverse
from playwright.sync_api import expect

from classroom import marking
from classroom import work as works
from classroom.assigning import assign
from paraphrase import exercises
from paraphrase.models import TeacherRating
from tests.browser.steps import expect_saved, follow, hand_in, press, sign_in
from tests.texts import GOOD_PARAPHRASE, SOURCE


def test_author_assign_attempt_feedback_retry_and_correct(new_device, school):
    teacher = sign_in(new_device(), school.teacher)
    follow(teacher, "Library")
    follow(teacher, "New exercise")
    teacher.get_by_label("Title").fill("Beavers")
    teacher.get_by_label("Passage").fill(f"Beavers are busy. {SOURCE} They eat bark.")
    teacher.get_by_label(SOURCE).check()
    press(teacher, "Add wolves")
    expect(teacher.get_by_label("Terms that may stay")).to_have_value("wolves")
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


def open_sentence(page, work, sentence):
    page.goto(reverse("practise_sentence", args=[work.pk, sentence.pk]))
    box = page.get_by_role("textbox", name="Your answer")
    expect(box).to_be_editable()
    return box


def test_a_stale_tab_a_slow_check_and_a_collection_lose_nothing(new_device, school):
    exercise = exercises.create_exercise(school.teacher, "Beavers", [SOURCE])
    work, sentence = works.open_work(assign(exercise, school.group), school.pupil), exercise.sentences.get()
    page = sign_in(new_device(), school.pupil)
    page.clock.install()
    box, newer = open_sentence(page, work, sentence), page.context.new_page()
    open_sentence(newer, work, sentence).fill("The newer answer.")
    expect_saved(newer)
    newer.close()
    box.fill("The older answer.")
    press(page, "Use the other window's")
    expect(box).to_have_value("The newer answer.")
    press(page, "Earlier versions")
    page.locator("#history li", has_text="The older answer.").get_by_role("button").click()
    expect(box).to_have_value("The older answer.")

    page.route("**/feedback/?*", lambda route: route.fulfill(json={"state": "waiting"}))
    with page.expect_request("**/feedback/?*"):
        press(page, "Check my answer")
    page.clock.fast_forward(9000)
    expect(page.get_by_text("Your answer is saved.")).to_be_visible()
    page.unroute("**/feedback/?*")
    expect(page.locator(".rating")).to_have_count(4)
    expect(page.get_by_text("Your answer is saved.")).to_be_hidden()

    works.collect(work)
    box.fill("Words typed too late.")
    expect(page.get_by_role("dialog")).to_contain_text("Your teacher has collected this")
    press(page, "OK")
    expect(page.locator("#late-words")).to_contain_text("Words typed too late.")


def test_what_is_listed_goes_in_and_stays_through_an_edit(new_device, school):
    exercise = exercises.create_exercise(school.teacher, "Beavers", [SOURCE, "Owls hunt at night."])
    work = works.open_work(assign(exercise, school.group, holds_feedback=True), school.pupil)
    sentence, page = exercise.sentences.first(), sign_in(new_device(), school.pupil)
    box = open_sentence(page, work, sentence)
    box.fill(GOOD_PARAPHRASE)
    press(page, "Keep this answer")
    expect(page.get_by_text("Your answer is kept")).to_be_visible()
    box.fill("A plant can")
    follow(page, "My answers")
    press(page, "Hand in")
    expect(page.get_by_role("dialog")).to_contain_text("no answer for sentence 2")
    expect(page.get_by_role("dialog")).to_contain_text("new words for sentence 1")
    press(page, "Yes, hand it in")
    expect(page.get_by_text("Handed in. Well done!")).to_be_visible()
    assert work.attempts.get().text == GOOD_PARAPHRASE

    marking.add_comment(work, school.teacher, str(sentence.pk), "Neatly put.")
    marking.release(work)
    exercises.edit_exercise(exercise, "Beavers", [SOURCE.replace(" to", ", to")])
    page.reload()
    expect(page.locator("ol.list > li")).to_contain_text([GOOD_PARAPHRASE])
    expect(page.locator("ol.list > li")).to_contain_text(["Neatly put."])
