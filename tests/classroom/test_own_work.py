import random
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom import assigning
from classroom import work as works
from classroom.models import Overlap
from classroom.own_work import timing
from classroom.own_work.overlaps import shared_with
from classroom.own_work.passages import OwnWords, shared_passages
from dashboard.pupils.erasing import erase_pupil
from essays import prompts, submissions
from essays.drafts import late_words
from jobs.models import Job
from jobs.runner import run_due_jobs
from tests.actions import post_text, write

VOCABULARY = [f"w{number}" for number in range(2000)]


def some_words(chance, count):
    return chance.choices(VOCABULARY, [1 / rank for rank in range(1, 2001)], k=count)


def disguised(words, places):
    return ["other" if at in places else word for at, word in enumerate(words)]


def hand_in(assignment, pupil, text):
    write(work := works.open_work(assignment, pupil), text)
    submissions.hand_in(work)
    Job.objects.exclude(kind__startswith="classroom").delete()  # no model is needed here
    run_due_jobs()
    return work


@pytest.mark.parametrize("seed", range(20))
def test_a_copy_with_a_fifth_changed_is_found_and_unrelated_texts_share_nothing(seed):
    chance = random.Random(seed)
    words = some_words(chance, 300)
    original = OwnWords(" ".join(words))
    for places in (range(0, 300, 5), chance.sample(range(300), 60)):
        copy = OwnWords("👍🏿 " + " ".join(disguised(words, places)).upper())
        assert len(original.shingles() & copy.shingles()) >= 2
        assert sum(one.words for one in shared_passages(original, copy)) > 200
    assert shared_passages(original, OwnWords(" ".join(some_words(chance, 300)))) == []


def test_another_teachers_pupil_is_not_named_the_passage_is_left_out_and_erasure_takes_it_all(
    school, client_for
):
    chance = random.Random(0)
    passage, essay, own = (" ".join(some_words(chance, 120)) for _ in range(3))
    prompts.edit_prompt(school.prompt, passage=passage)
    work = hand_in(school.assignment, school.pupil, f"{passage}. {essay}")
    hand_in(school.assignment, school.classmate, f"{passage}. {own}")
    assert not Overlap.objects.exists()

    elsewhere = assigning.assign(school.prompt, school.other_group)
    hand_in(elsewhere, school.other_pupil, f"Secret opening. {essay}")
    (shared,) = shared_with(school.teacher, work)
    assert (shared.other, shared.passages) == (None, [(essay, essay)])
    teacher = client_for(school.teacher)
    assert "Shares passages" in teacher.get(reverse("assignment", args=[school.assignment.pk])).text
    page = teacher.get(reverse("shared_passages", args=[work.pk])).text
    assert not any(words in page for words in ("Olga", "Year 6", "Secret opening"))
    erase_pupil(school.admin, school.other_pupil)
    assert shared_with(school.teacher, work) == []


def test_a_time_limit_runs_from_the_start_with_extra_time_and_loses_no_word(school, client_for):
    assigning.change(school.assignment, time_limit=30)
    works.update(school.work, extra_minutes=10)
    pupil, start = client_for(school.pupil), reverse("start_work", args=[school.work.pk])
    assert "You have 40 minutes" in pupil.get(reverse("write", args=[school.assignment.pk]), follow=True).text
    pupil.post(start)

    def save_after(minutes, text):
        works.update(school.work, started_at=timezone.now() - timedelta(minutes=minutes))
        return post_text(pupil, "save_draft", school.work, text).json()["outcome"]

    assert save_after(39, "Dogs are fun.") == "saved"
    assert save_after(41, "Dogs are fun. Cats too.") == "closed"
    assert school.work.submissions.get().text == "Dogs are fun."
    assert late_words(school.work).get().text == "Dogs are fun. Cats too."


def test_work_is_collected_when_its_pupil_has_left_before_the_time_is_up(school):
    assigning.change(school.assignment, time_limit=5)
    write(school.work, "Dogs are fun.")
    works.update(school.work, started_at=timezone.now() - timedelta(minutes=6))
    Job.objects.exclude(kind=timing.END_TIME.name).delete()
    Job.objects.update(due_at=timezone.now())
    run_due_jobs()
    school.work.refresh_from_db()
    assert works.was_collected(school.work)


def test_a_paste_is_noted_once_and_only_where_pupils_are_told(school, client_for):
    pupil, url = client_for(school.pupil), reverse("note_paste", args=[school.work.pk])
    pupil.post(url, {"words": 99, "key": "a"})
    assigning.change(school.assignment, notes_pastes=True)
    for _ in range(2):
        pupil.post(url, {"words": 120, "key": "b"})
    assert [one.words for one in school.work.pastes.all()] == [120]
    assert "can see when you paste" in pupil.get(reverse("write", args=[school.assignment.pk])).text
