from importlib import import_module

import pytest
from django.apps import apps

from classroom import marking
from classroom.work import open_work
from paraphrase import attempts, exercises, reports
from paraphrase.models import HandedInAnswer, Sentence, TeacherRating
from tests.paraphrase.steps import answer, hand_in_from, open_page, post_text, progress, read
from tests.texts import SOURCE

WITH_COMMA = SOURCE.replace(" to keep", ", to keep")
OWLS = "Owls hunt at night."
MIGRATION = import_module("paraphrase.migrations.0004_fill_wordings_and_answers")


def edit(practice, *sentences):
    exercises.edit_exercise(practice.exercise, "Animals", sentences)
    return exercises.sentences_of(practice.exercise.pk).first()


def edit_as_the_first_release_did(practice, *sentences):
    edit(practice, *sentences)
    Sentence.objects.update(replaced_by=None)
    Sentence.objects.filter(text=WITH_COMMA).update(model_answer="")
    HandedInAnswer.objects.all().delete()
    for step in (MIGRATION.join_wordings, MIGRATION.record_answers):
        step(apps, None)


@pytest.mark.parametrize("make_edit", [edit, edit_as_the_first_release_did])
@pytest.mark.parametrize("sentences", [(WITH_COMMA, OWLS), (OWLS,)], ids=["comma", "removed"])
def test_marked_work_stays_with_the_sentence_that_it_answered(practice, make_edit, sentences):
    answer(practice, "A dam keeps wolves out.", "good")
    answer(practice, "An owl feeds after dark.", "near", practice.second_sentence)
    hand_in_from(practice)
    marking.add_comment(practice.work, practice.teacher, str(practice.sentence.pk), "Neatly put.")
    marking.release(practice.work)
    before = reports.practices(practice.assignment.works.all())
    make_edit(practice, *sentences)
    for page in ("summary", "sentence", "marking"):
        words = read(practice, page)
        assert all(kept in words for kept in (SOURCE, "A dam keeps wolves out.", "Neatly put.")), page
        assert ("The model answer." in words) == (page != "marking")
        assert "No answer yet" not in words
    grid = open_page(practice, "grid").text
    assert grid.count('<th class="cell">') == grid.count('<td class="cell"><a') == 2
    assert reports.practices(practice.assignment.works.all()) == before
    assert HandedInAnswer.objects.count() == 2


def test_a_pupil_who_has_not_begun_gets_the_new_wording_and_its_model_answer(practice):
    answer(practice, "A dam.", "wrong")
    edited = edit(practice, WITH_COMMA, OWLS)
    assert edited.model_answer == "The model answer."
    assert progress(practice).sentence == practice.sentence
    practice.work = open_work(practice.assignment, practice.classmate)
    assert progress(practice).sentence == edited


def test_a_page_that_was_open_during_the_edit_goes_on(practice):
    edit(practice, WITH_COMMA, OWLS)
    assert post_text(practice, "A dam keeps wolves out.", "attempt", editor="tab").status_code == 200
    assert progress(practice).best.source == SOURCE


def test_tries_count_across_wordings_and_an_edit_can_be_undone(practice):
    answer(practice, "A dam.", "wrong")
    answer(practice, "A wall of logs.", "wrong", edit(practice, WITH_COMMA, OWLS))
    assert edit(practice, SOURCE, OWLS) == practice.sentence
    assert [one.source for one in progress(practice).attempts] == [SOURCE, WITH_COMMA]
    record = practice.assignment.work_kind.record(practice.work)
    assert [text for _, text in record] == [SOURCE, "A dam.", WITH_COMMA, "A wall of logs.", OWLS]


def test_another_sentence_in_its_place_inherits_nothing(practice):
    answer(practice, "A dam.", "wrong")
    bats = edit(practice, "Bats sleep by day.", OWLS)
    assert (bats.model_answer, progress(practice, bats).attempts) == ("", [])
    assert not progress(practice).may_try


def test_the_upgrade_keeps_old_ratings_shown_and_does_not_join_sentences_that_stood_together(practice):
    twin = Sentence.objects.create(exercise=practice.exercise, text=WITH_COMMA, position=2)
    answer(practice, "For the twin.", "wrong", twin)
    attempts.rate(answer(practice, "A dam.", "wrong"), practice.teacher, "quality", 6)
    edit_as_the_first_release_did(practice, OWLS, WITH_COMMA)
    assert TeacherRating.objects.get().shared_at is None
    MIGRATION.share_ratings(apps, None)
    assert [(one.text, one.is_good) for one in progress(practice, by_pupil=True).attempts] == [
        ("A dam.", True)
    ]
