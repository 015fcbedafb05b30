import re

import pytest
from django.urls import reverse

from classroom import work as works
from jobs.models import Job
from paraphrase import drafts, exercises
from paraphrase.background import GET_READY
from tests.actions import finish_jobs
from tests.paraphrase.steps import address, answer, client_of, open_page, post_text, progress, read


def versions(practice):
    return list(drafts.versions_of(practice.work, practice.sentence).values_list("text", flat=True))


def test_a_stale_tab_overwrites_nothing_and_its_words_can_be_brought_back(practice):
    post_text(practice, "The newer answer.", editor="new")
    stale = post_text(practice, "The older answer.", "attempt", editor="old")
    assert (stale.status_code, stale.json()["text"]) == (409, "The newer answer.")
    assert (progress(practice).state.draft, progress(practice).attempts) == ("The newer answer.", [])
    pupil = client_of(practice.pupil)
    (url,) = re.findall(r'data-restore-url="(.*?)"', pupil.get(address(practice, "answer_history")).text)
    assert pupil.get(url).text == "The older answer."


def test_a_sender_that_keeps_no_count_still_saves_and_loses_nothing(practice):
    post_text(practice, "From a page.", editor="tab")
    for text in ("From a program.", "From the program again."):
        assert post_text(practice, text).json()["outcome"] == "saved"
    assert progress(practice).state.draft == "From the program again."
    assert versions(practice) == ["From a page.", "From a program."]


def test_words_typed_during_a_collection_are_told_to_both(practice):
    post_text(practice, "A dam keeps", editor="tab", sequence=1)
    works.collect(practice.work)
    late = post_text(practice, "A dam keeps wolves out.", editor="tab", sequence=2)
    assert (late.status_code, late.json()["outcome"]) == (409, "closed")
    assert "collected" in late.json()["error"]
    assert progress(practice).best.text == "A dam keeps"
    for page in ("sentence", "summary", "marking"):
        assert re.search("wrote more after.*A dam keeps wolves out", read(practice, page)), page
    assert "Wrote more afterwards" in read(practice, "grid")
    assert client_of(practice.pupil).post(reverse("reopen_work", args=[practice.work.pk])).status_code == 422
    works.undo_hand_in(practice.work, practice.teacher)
    assert "Go on with these words" in read(practice, "sentence")


@pytest.mark.parametrize("what", ["task", "sentence"])
def test_words_for_something_withdrawn_are_kept_and_the_pupil_is_told(practice, what):
    if what == "task":
        practice.assignment.move_to_bin()
    else:
        exercises.edit_exercise(practice.exercise, "Animals", [practice.second_sentence.text])
    reply = post_text(practice, "A dam keeps wolves out.", "attempt", editor="tab")
    assert reply.json()["outcome"] == "withdrawn"
    assert (progress(practice).state.draft, progress(practice).attempts) == ("A dam keeps wolves out.", [])


def test_the_box_keeps_the_browsers_own_aids_off(practice):
    box = re.search(r'<textarea id="answer".*?>', open_page(practice, "sentence").text, re.S)[0]
    assert all(off in box for off in ('spellcheck="false"', 'autocorrect="off"', 'suggestions="false"'))


def test_an_answer_that_waits_for_a_worker_is_listed_as_not_checked(practice):
    answer(practice, "idk", "wrong")
    answer(practice, "A dam keeps wolves out.")
    assert "A dam keeps wolves out. Not checked yet" in read(practice, "summary")


def test_the_first_words_have_a_worker_load_the_models(practice):
    revision = post_text(practice, "A beaver", editor="tab").json()["revision"]
    finish_jobs()
    post_text(practice, "A beaver blocks", editor="tab", base_revision=revision)
    assert Job.objects.get(kind=GET_READY.name).state == Job.State.DONE
