from itertools import product

import pytest
from django.urls import reverse

from api.tokens import create_token
from classroom import marking
from paraphrase import attempts, rating_queue, reports
from paraphrase.models import AttemptResult
from paraphrase.overruling import PARTS
from paraphrase.ratings import RatedAttempt
from paraphrase.usage import usage
from scoring import DIMENSIONS
from tests.paraphrase.steps import (
    FAULT,
    PRAISE,
    RATINGS,
    answer,
    client_of,
    give_result,
    hand_in_from,
    open_page,
    progress,
    read,
)

MARKS = {
    "source_marks": [{"start": 0, "end": 7, "kind": "altered"}],
    "paraphrase_marks": [
        {"start": 0, "end": 6, "kind": "altered"},
        {"start": 7, "end": 12, "kind": "grammar"},
    ],
}


def outcome(practice):
    return reports.outcomes(practice.assignment.works.all())[practice.work.pk]


def rated(rating, **teacher_scores):
    fields = {"lexical": 2, "syntactic": 2} | RATINGS[rating]
    return RatedAttempt("", "", AttemptResult(**fields), teacher_scores)


def test_praise_is_withdrawn_everywhere_when_she_says_that_the_meaning_changed(practice):
    made = answer(practice, "Otters block rivers.", "good")
    hand_in_from(practice)
    attempts.rate(made, practice.teacher, "semantic", 1)
    marking.release(practice.work)
    page = read(practice, "sentence")
    assert PRAISE not in page
    assert all(words in page for words in ("The meaning is not the same yet", "Overall: Not yet"))
    assert "Sentence 1: Not yet" in read(practice, "grid")
    assert (outcome(practice).praise, outcome(practice).skills["Keeping the meaning"]) == ("", False)


@pytest.mark.parametrize("dimension", ["semantic", "quality"])
def test_an_accusation_is_withdrawn_everywhere_when_she_says_that_it_is_right(practice, dimension):
    made = answer(practice, "Otters block rivers.", "wrong", **MARKS)
    hand_in_from(practice)
    attempts.rate(made, practice.teacher, dimension, 6)
    marking.release(practice.work)
    page = read(practice, "sentence")
    assert not any(words in page for words in (FAULT, "Meaning changed", "Not yet"))
    assert "likes it. Well done!" in page
    assert "Sentence 1: Well done" in read(practice, "grid")
    assert outcome(practice).praise
    assert outcome(practice).skills["Keeping the meaning"]


def test_no_ratings_of_hers_leave_a_message_or_an_overall_that_contradicts_them():
    for name, scores in product(RATINGS, product((None, 1, 6), repeat=4)):
        given = {dimension: score for dimension, score in zip(DIMENSIONS, scores, strict=True) if score}
        shown = rated(name, **given)
        tones = {one.dimension: one.tone for one in shown.ratings}
        assert all(shown.score(dimension) == score for dimension, score in given.items())
        assert ("Well done" in shown.next_step) == shown.is_good, (name, given)
        if "kept the meaning" in shown.next_step:
            assert tones["semantic"] == "good", (name, given)
        if shown.is_good and "quality" not in given:
            assert all(tones[part] == "good" for part in PARTS), (name, given)
        if tones["semantic"] == "good":
            assert shown.next_step not in (FAULT, "Compare them."), (name, given)


def test_the_meaning_is_not_sure_until_she_decides():
    assert [rated("unsure", **given).ratings[0].word for given in ({}, {"semantic": 6}, {"semantic": 2})] == [
        "Not sure",
        "Yes",
        "Not yet",
    ]


def test_lowering_the_answer_shown_keeps_it_until_the_pupil_tries_again(practice):
    answer(practice, "An earlier, wrong try.", "wrong")
    shown = answer(practice, "The answer shown.", "near", quality=4.2)
    answer(practice, "A later, wrong try.", "wrong")
    attempts.rate(shown, practice.teacher, "quality", 1)
    assert (progress(practice).best.pk, progress(practice).best.score("quality")) == (shown.pk, 1)
    again = answer(practice, "A new try.", "near")
    assert progress(practice).best.pk == again.pk


@pytest.mark.parametrize("pass_on", [marking.release, marking.return_for_revision])
def test_a_rating_reaches_the_pupil_only_with_the_rest(practice, pass_on):
    made = answer(practice, "Otters block rivers.", "good")
    hand_in_from(practice)
    rating_queue.rate_blind(made, practice.teacher, dict.fromkeys(DIMENSIONS, 1))

    def is_praised():
        seen = {
            PRAISE in read(practice, "sentence"),
            "Not yet" not in read(practice, "summary"),
            bool(outcome(practice).praise),
        }
        assert len(seen) == 1
        return seen.pop()

    assert is_praised()
    pass_on(practice.work)
    assert not is_praised()
    marking.take_back(practice.work)
    assert is_praised()


@pytest.mark.parametrize(("score", "reply"), [(6, "Your teacher agrees with you."), (1, "is not right yet.")])
def test_her_answer_to_i_think_mine_is_right_shows_at_once_and_stays(practice, score, reply):
    made = [answer(practice, f"Try {number}.", "wrong") for number in range(3)][-1]
    attempts.rate(made, practice.teacher, "syntactic", 2)  # before she was asked
    attempts.take_help(practice.work, practice.sentence, "defend")
    assert "Asks you to look" in read(practice, "grid")
    assert "Your teacher will look" in read(practice, "summary")
    kind, works = practice.assignment.work_kind, practice.assignment.works.all()
    assert kind.asking(works) == {practice.work.pk}
    attempts.rate(made, practice.teacher, "quality", score)
    assert not kind.asking(works)
    assert reply in read(practice, "sentence")
    hand_in_from(practice)
    marking.release(practice.work)
    attempts.rate(made, practice.teacher, "quality", score)
    marking.take_back(practice.work)
    assert reply in read(practice, "summary")


def test_a_rating_button_keeps_the_open_tries(practice):
    made, shown = answer(practice, "A dam.", "wrong"), f"tries={practice.sentence.pk}"
    sent = {"dimension": "quality", "skill": "3", "shown": shown}
    assert (
        client_of(practice.teacher).post(reverse("correct_rating", args=[made.pk]), sent).url.endswith(shown)
    )


def test_a_rescore_leaves_the_count_of_overruled_ratings(practice):
    def overruled():
        chart = usage().overruled
        return chart.rows.filter(chart.of_interest).count()

    made = answer(practice, "Otters block rivers.", "good")
    attempts.rate(made, practice.teacher, "quality", 2)
    attempts.rate(made, practice.teacher, "semantic", 5)
    assert overruled() == 1
    give_result(made, "wrong", semantic=5)
    assert overruled() == 1


def test_the_changed_words_stand_beside_the_sources_on_the_page_and_in_the_api(practice, client):
    made = answer(practice, "Otters <b>block</b> rivers.", "wrong", **MARKS)
    words = read(practice, "sentence")
    assert "The sentence says Beavers Your answer says Otters" in words
    assert "Key: Meaning changedCheck the grammar" in words
    assert "<b>" not in open_page(practice, "sentence").text
    attempts.rate(made, practice.teacher, "semantic", 6)
    url = reverse("api_attempt_result", args=[made.pk])
    for user, changed in ((practice.pupil, [{"start": 0, "end": 6}]), (practice.teacher, [])):
        headers = {"Authorization": f"Bearer {create_token(user, 'test')}"}
        assert client.get(url, headers=headers).json()["changed"] == changed
