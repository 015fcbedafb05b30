"""The quota of earlier texts. The quotas are made small here, except where only the choice is tested."""

import random
from datetime import timedelta

import pytest
from django.db.models import F

from classroom import versions
from classroom.autosave import Edit
from classroom.versions import BURST, Listed, surplus_of
from classroom.work import update
from essays import drafts as essay_drafts
from paraphrase import drafts as answer_drafts
from paraphrase import exercises
from tests.texts import FOCUSED_ESSAY, SOURCE


@pytest.fixture(params=["draft", "plan", "answer"])
def save(request, school, monkeypatch):
    monkeypatch.setattr(versions, "MOST_VERSIONS", 30)
    monkeypatch.setattr(versions, "MOST_VERSION_CHARS", 50_000)
    if request.param == "answer":
        (sentence,) = exercises.sentences_of(exercises.create_exercise(school.teacher, "Dams", [SOURCE]).pk)
        return lambda edit: answer_drafts.save_draft(school.work, sentence, edit)[1]
    return lambda edit: getattr(essay_drafts, f"save_{request.param}")(school.work, edit)[1]


@pytest.mark.parametrize("words", [1, 700])
def test_a_flood_thins_itself_and_the_real_writing_stays(school, save, words):
    real = [FOCUSED_ESSAY[:length] for length in (60, 120, 240)]
    for sequence, text in enumerate(real):
        box = save(Edit(text, 0, "tab", sequence))
        box.versions.model._base_manager.update(created_at=F("created_at") - timedelta(minutes=4))
    save(Edit(conflict := "The other tab's words, which were never the draft.", 0, "other tab"))
    for turn in range(10):
        text, *deleted = (f"w{turn}x{at} " * words for at in range(6))
        box = save(Edit(text, 0, "tab", 10 + turn, tuple(deleted)))
    kept = list(box.versions.values_list("text", flat=True))
    assert len(kept) <= 30
    assert sum(map(len, kept)) <= 50_000
    assert {*real, conflict, *deleted} <= set(kept)
    assert box.text == text


def test_late_words_outlast_a_flood_and_cannot_be_one(school, save):
    box = save(Edit("Handed in.", 0, "tab"))
    update(school.work, handed_in_at=school.work.active_at)
    save(Edit("Late.", 0, "tab"))
    for turn in range(10):
        save(Edit("Handed in.", 0, "tab", 0, tuple(f"Wiped words {turn} {at}" for at in range(5))))
    assert box.versions.filter(text="Late.").exists()
    for turn in range(40):
        save(Edit(f"Later {turn}", 0, "tab"))
    assert box.versions.count() <= 30
    assert box.versions.latest("id").text == "Later 39"


def test_a_term_of_work_on_one_long_essay_loses_nothing():
    assert not surplus_of([Listed(pk, 15 * pk, 3 * pk, False, 4 * BURST) for pk in range(800)])


@pytest.mark.parametrize("seed", range(10))
def test_what_stays_fits_and_has_the_newest_and_the_longest(seed):
    chance = random.Random(seed)
    sizes = chance.choices([10, 3_000, 500_000], [50, 50, seed], k=chance.randint(10, 2_000))
    listed = [
        Listed(pk, size, chance.randint(1, size), chance.random() < 0.1, BURST * chance.randint(1, 9))
        for pk, size in enumerate(sizes)
    ]
    surplus = surplus_of(listed)
    kept = [one for one in listed if one.pk not in surplus]
    assert len(kept) <= versions.MOST_VERSIONS
    assert sum(one.chars for one in kept) <= versions.MOST_VERSION_CHARS
    assert kept[-6:] == listed[-6:]
    assert max(listed, key=lambda one: one.words) in kept
