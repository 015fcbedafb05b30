import pytest
from django.urls import reverse

from classroom import assigning, marking
from classroom.errors import Refused
from classroom.work import open_work
from jobs.runner import run_due_jobs
from paraphrase import attempts, exercises
from paraphrase.progress import progress_on
from tests.actions import at_once
from tests.texts import GOOD_PARAPHRASE, POOR_PARAPHRASES, SOURCE


def try_all(practice, *texts):
    for text in texts:
        attempts.attempt(practice.work, practice.sentence, text)
    run_due_jobs()
    return progress_on(practice.work, practice.sentence)


def url(practice, route):
    return reverse(route, args=[practice.work.pk, practice.sentence.pk])


@pytest.mark.parametrize(
    ("text", "message"), [(" ... ", "no words yet"), ("dam " * 600, "the most is 2,000")]
)
def test_an_empty_or_long_answer_is_explained_and_kept_and_uses_no_try(practice, client_for, text, message):
    sent = {"text": text, "base_revision": 0}
    reply = client_for(practice.pupil).post(url(practice, "attempt"), sent, content_type="application/json")
    assert message in reply.json()["error"]
    progress = progress_on(practice.work, practice.sentence)
    assert (progress.attempts, progress.state.draft) == ([], text)


def test_a_double_click_uses_one_try(transactional_db, practice):
    def click(_):
        return attempts.attempt(open_work(practice.assignment, practice.pupil), practice.sentence, SOURCE)

    assert len(set(at_once(click, 4))) == 1


def test_a_copy_never_looks_like_success(practice):
    shown = {rating.name: rating.word for rating in try_all(practice, SOURCE).last.ratings}
    assert shown == {
        "Same meaning": "Yes",
        "My own words": "Not yet",
        "New sentence shape": "Not yet",
        "Overall": "Not yet",
    }


def test_help_comes_after_three_tries_and_the_model_answer_only_when_done(practice, client_for):
    try_all(practice, *POOR_PARAPHRASES[:2])
    with pytest.raises(Refused):
        attempts.take_help(practice.work, practice.sentence, "skip")
    try_all(practice, POOR_PARAPHRASES[2])
    client = client_for(practice.pupil)
    hinted = client.post(url(practice, "sentence_feedback"), {"choice": "hint"}).json()
    assert "Hint:" in hinted["outcome"]
    assert "The model answer." not in hinted["outcome"]
    skipped = client.post(url(practice, "sentence_feedback"), {"choice": "skip"}).json()
    assert "The model answer." in skipped["outcome"]
    with pytest.raises(Refused, match="finished this sentence"):
        try_all(practice, "The model answer.")


def test_a_teachers_rating_answers_an_objection_and_leaves_the_models_alone(practice, client_for):
    last = try_all(practice, *POOR_PARAPHRASES).last
    attempts.take_help(practice.work, practice.sentence, "defend")
    teacher, overview = client_for(practice.teacher), reverse("assignment", args=[practice.assignment.pk])
    assert "Asks you to look" in teacher.get(overview).text
    for dimension in ("lexical", "quality"):
        teacher.post(reverse("correct_rating", args=[last.pk]), {"dimension": dimension, "skill": "6"})
    best = progress_on(practice.work, practice.sentence).best
    assert (best.pk, best.is_good, best.teacher_scores) == (last.pk, True, {"lexical": 1, "quality": 6})
    assert best.result.quality == last.result.quality
    assert "Asks you to look" not in teacher.get(overview).text


def test_the_hand_in_has_the_best_attempt_and_an_answer_that_was_never_checked(practice):
    exercises.set_model_answer(practice.sentence, "")
    try_all(practice, SOURCE, GOOD_PARAPHRASE, "I like pizza.")
    attempts.save_answer(practice.work, practice.second_sentence, "An owl looks for food in the dark.")
    attempts.hand_in(practice.work)
    assert progress_on(practice.work, practice.sentence).best.text == GOOD_PARAPHRASE
    assert progress_on(practice.work, practice.second_sentence).best.text.startswith("An owl")
    with pytest.raises(Refused, match="handed this in"):
        try_all(practice, "One more.")


def test_a_limit_on_tries(practice):
    assigning.change(practice.assignment, try_limit=2)
    assert try_all(practice, *POOR_PARAPHRASES[:2]).is_done
    with pytest.raises(Refused):
        try_all(practice, GOOD_PARAPHRASE)


def test_while_feedback_is_held_a_good_and_a_bad_answer_look_the_same(practice, client_for):
    assigning.change(practice.assignment, holds_feedback=True)
    client = client_for(practice.pupil)

    def pages(answer):
        summary = client.get(reverse("practice_summary", args=[practice.work.pk])).text
        summary = summary[summary.index("<h1>") : summary.index("</section>")]
        return (summary + client.get(url(practice, "sentence_feedback")).text).replace(answer, "")

    try_all(practice, GOOD_PARAPHRASE)
    after_good = pages(GOOD_PARAPHRASE)
    try_all(practice, "I like pizza.")
    assert pages("I like pizza.") == after_good
    assert "The model answer." not in after_good
    attempts.hand_in(practice.work)
    marking.release(practice.work)
    assert "Not yet" in pages("I like pizza.")


def test_editing_a_sentence_keeps_earlier_attempts_with_their_source(practice, client_for):
    try_all(practice, "Beavers build dams.")
    exercises.edit_exercise(practice.exercise, "Animals", ["Bats sleep by day."])
    assert practice.work.attempts.get().sentence.text == SOURCE
    page = client_for(practice.teacher).get(
        reverse("marking", args=[practice.assignment.pk, practice.pupil.pk])
    )
    assert "Beavers build dams." in page.text


def test_the_hardest_sentence_comes_first(practice, client_for):
    try_all(practice, GOOD_PARAPHRASE)
    attempts.attempt(practice.work, practice.second_sentence, practice.second_sentence.text)
    run_due_jobs()
    page = client_for(practice.teacher).get(reverse("assignment", args=[practice.assignment.pk]))
    assert [(one.number, one.unsolved) for one in page.context["difficulties"]] == [(2, 1), (1, 0)]
