import pytest
from django.urls import reverse

from essays import prompts
from jobs.runner import run_due_jobs
from scoring.limits import MAX_PROMPT_CHARS
from tests.actions import checked
from tests.texts import FOCUSED_ESSAY

FORM = {"title": "Rivers", "text": "Describe a river.", "strictness": "normal"}


def test_the_teachers_words_outlast_an_edit_of_the_text(school):
    run_due_jobs()
    first, second, *_, last = school.prompt.current_version().top_words
    prompts.remove_word(school.prompt, first)
    prompts.pin_word(school.prompt, last)
    prompts.add_words(school.prompt, f"axolotl tank, {second.upper()}, ,")
    assert school.prompt.current_version().top_words[:3] == [last, "axolotl tank", second]

    prompts.edit_prompt(school.prompt, text="Why do families keep pets?")
    run_due_jobs()
    words = school.prompt.current_version().top_words
    assert words[:2] == [last, "axolotl tank"]
    assert first not in words


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"passage": "river " * (MAX_PROMPT_CHARS // 6)}, "the most is 30,000"),
        ({"min_words": 200, "max_words": 100}, "must not be below"),
        ({"text": "???"}, "needs some words"),
    ],
)
def test_a_refused_prompt_is_explained_and_stays_on_the_page(school, client_for, change, message):
    page = client_for(school.teacher).post(reverse("new_prompt"), FORM | change).text
    assert message in page
    assert all(str(value) in page for value in (FORM | change).values())


def test_the_teacher_is_told_when_a_prompt_has_too_little_topic(school, client_for):
    prompts.edit_prompt(school.prompt, text="Write about anything you like.")
    run_due_jobs()
    assert (
        "too little topic" in client_for(school.teacher).get(reverse("prompt", args=[school.prompt.pk])).text
    )


def test_the_teachers_points_are_shown_as_answered_or_missing(school, client_for):
    client = client_for(school.teacher)
    points = "- Say what children learn from a pet\n\n- Say how much money a vet costs"
    client.post(reverse("edit_points", args=[school.prompt.pk]), {"points": points})
    checked(school.work, FOCUSED_ESSAY)
    page = client.get(reverse("marking", args=[school.assignment.pk, school.pupil.pk]))
    answered, missing = page.context["feedback"].points
    assert answered.sentence.text.startswith("Children learn")
    assert missing.sentence is None
    assert "Not found" in page.text
