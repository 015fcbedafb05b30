from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom import assigning, marking
from classroom import work as works
from classroom.errors import Refused
from jobs.runner import run_due_jobs
from paraphrase import attempts, exercises, reports
from paraphrase.models import Attempt
from tests.pages import form_in
from tests.paraphrase.steps import (
    address,
    answer,
    client_of,
    give_result,
    hand_in_from,
    open_page,
    progress,
    read,
)
from tests.texts import GOOD_PARAPHRASE


@pytest.mark.parametrize("is_test", [True, False])
def test_what_is_listed_goes_in_and_not_what_was_typed_over_it(practice, is_test):
    assigning.change(practice.assignment, holds_feedback=is_test)
    answer(practice, "A dam keeps wolves out.", "near")
    attempts.save_answer(practice.work, practice.sentence, "A plant can")
    assert "You typed new words for sentence 1, and they will not go in" in read(practice, "summary")
    hand_in_from(practice)
    assert [one.text for one in progress(practice).attempts] == ["A dam keeps wolves out."]
    assert "Typed but not handed in: A plant can" in read(practice, "marking")


def test_a_stale_list_hands_in_what_it_showed(practice):
    assigning.change(practice.assignment, holds_feedback=True)
    answer(practice, "Listed and kept.")
    attempts.save_answer(practice.work, practice.second_sentence, "Listed and typed.")
    stale = open_page(practice, "summary")
    answer(practice, "Kept later.")
    attempts.save_answer(practice.work, practice.second_sentence, "Typed later.")
    hand_in_from(practice, stale)
    assert progress(practice).best.text == "Listed and kept."
    assert progress(practice, practice.second_sentence).best.text == "Listed and typed."
    assert progress(practice, practice.second_sentence).state.draft == "Typed later."


def test_a_list_that_the_page_did_not_make_is_refused(practice):
    answer(practice, "A dam.")
    form = form_in(open_page(practice, "summary"), "listed")
    assert form.send(client_of(practice.pupil), listed="{}").status_code == 422
    assert not progress(practice).work.handed_in_at


@pytest.mark.parametrize("news", ["late rating", "rescore", "teacher raises", "teacher lowers"])
def test_what_was_handed_in_stays(practice, news):
    other = answer(practice, "The other try.", None if news == "late rating" else "wrong")
    listed = answer(practice, "The listed try.", "near")
    hand_in_from(practice)
    if news.startswith("teacher"):
        rated, score = (other, 6) if "raises" in news else (listed, 1)
        attempts.rate(rated, practice.teacher, "quality", score)
    else:
        give_result(other, "good")
    marking.release(practice.work)
    assert progress(practice).best.pk == progress(practice, by_pupil=True).best.pk == listed.pk
    assert 'title="The listed try."' in open_page(practice, "grid").text
    (counted,) = reports.practices(practice.assignment.works.all())[practice.work.pk].answers
    assert counted["syntactic"] == 5


def test_blank_sentences_are_named_before_handing_in(practice):
    assert "You have no answer for sentences 1 and 2." in read(practice, "summary")
    answer(practice, "A dam.")
    assert "You have no answer for sentence 2." in read(practice, "summary")
    attempts.save_answer(practice.work, practice.second_sentence, "An owl feeds after dark.")
    assert "You have no answer" not in read(practice, "summary")


def test_a_pupil_who_is_done_with_every_sentence_is_finished_and_sees_when_it_is_due(practice):
    def is_finished():
        return practice.assignment.work_kind.snapshots([practice.work])[practice.work.pk].is_finished

    assigning.change(practice.assignment, due_at=timezone.now() + timedelta(days=3))
    answer(practice, "A dam keeps wolves out.", "good")
    assert not is_finished()
    answer(practice, "An owl feeds after dark.", "good", practice.second_sentence)
    assert is_finished()
    assert all('class="badge due' in open_page(practice, page).text for page in ("sentence", "summary"))


def test_a_test_with_one_try_takes_one(practice):
    assigning.change(practice.assignment, holds_feedback=True, try_limit=1)
    assert "You have 1 try." in read(practice, "sentence")
    answer(practice, "The first.")
    with pytest.raises(Refused, match="finished this sentence"):
        answer(practice, "The second.")
    hand_in_from(practice)
    assert Attempt.objects.get().text == "The first."


def test_model_answers_stay_hidden_while_the_hand_in_can_be_undone(practice):
    attempts.save_answer(practice.work, practice.sentence, "idk")
    hand_in_from(practice)
    give_result(Attempt.objects.get(), "wrong")
    feedback = client_of(practice.pupil).get(address(practice, "sentence_feedback")).text
    assert "The model answer." not in read(practice, "summary") + read(practice, "sentence") + feedback
    marking.release(practice.work)
    assert "The model answer." in read(practice, "summary")


@pytest.mark.parametrize("how", ["unaided", "taken back", "limit raised", "set again"])
def test_a_copy_of_a_model_answer_is_a_copy_only_if_it_could_have_been_seen(practice, how):
    exercises.set_model_answer(practice.sentence, GOOD_PARAPHRASE)
    answer(practice, "idk", "wrong")
    if how == "taken back":
        hand_in_from(practice)
        client_of(practice.pupil).post(reverse("reopen_work", args=[practice.work.pk]))
    elif how != "unaided":
        assigning.change(practice.assignment, try_limit=1)
        assert GOOD_PARAPHRASE in read(practice, "sentence")
        assigning.change(practice.assignment, try_limit=None)
    if how == "set again":
        practice.work = works.open_work(assigning.assign(practice.exercise, practice.group), practice.pupil)
    answer(practice, GOOD_PARAPHRASE)
    run_due_jobs()
    assert (progress(practice).last.result.finding == "copied_model") == (how != "unaided")
