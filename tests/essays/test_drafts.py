import pytest
from django.urls import reverse

from classroom.autosave import MAX_DRAFT_CHARS, Edit
from essays.drafts import draft_of, save_draft
from essays.submissions import hand_in
from tests.actions import post_text, write
from tests.texts import FOCUSED_ESSAY


def all_texts(work):
    draft = draft_of(work)
    return draft.text, set(draft.versions.values_list("text", flat=True))


def test_a_tab_with_older_text_overwrites_nothing(school):
    save_draft(school.work, Edit("New text.", 0, "tab-a", 1))
    outcome, _ = save_draft(school.work, Edit("Old tab's text.", 0, "tab-b", 1))
    assert outcome == "conflict"
    assert all_texts(school.work) == ("New text.", {"Old tab's text."})


def test_a_lost_reply_is_no_conflict_and_a_late_request_undoes_nothing(school):
    for text, sequence in [("One.", 1), ("One. Two. Three.", 3), ("One. Two.", 2)]:
        assert save_draft(school.work, Edit(text, 0, "tab", sequence))[0] == "saved"
    assert draft_of(school.work).text == "One. Two. Three."


@pytest.mark.parametrize("replacement", ["", "x", "Something else of about the same length. " * 6])
def test_a_wiped_text_is_kept_though_a_version_was_just_made(school, replacement):
    for sequence, text in enumerate(["I", "I think", FOCUSED_ESSAY, replacement]):
        save_draft(school.work, Edit(text, sequence, "tab", sequence))
    assert FOCUSED_ESSAY in all_texts(school.work)[1]


def test_plain_typing_does_not_make_a_version_a_keystroke(school):
    for length in range(1, 40):
        save_draft(school.work, Edit(FOCUSED_ESSAY[:length], 0, "tab", length))
    assert len(all_texts(school.work)[1]) == 1


def test_typing_after_the_hand_in_is_kept_apart(school, client_for):
    write(school.work, "Final.")
    hand_in(school.work)
    assert post_text(client_for(school.pupil), "save_draft", school.work, "Final. More.").status_code == 409
    assert all_texts(school.work) == ("Final.", {"Final. More."})


def test_text_past_every_limit_is_refused_with_the_reason(school, client_for):
    response = post_text(client_for(school.pupil), "save_draft", school.work, "x" * (MAX_DRAFT_CHARS + 1))
    assert "too long to save" in response.json()["error"]


@pytest.mark.parametrize("body", ["", "[]", '{"text": 1, "base_revision": 0}', '{"text": "a"}'])
def test_a_malformed_save_is_a_bad_request(school, client_for, body):
    url = reverse("save_draft", args=[school.work.pk])
    assert client_for(school.pupil).post(url, body, content_type="application/json").status_code == 400
