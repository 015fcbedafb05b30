import pytest
from django.urls import reverse

from classroom.models import ImmutableError
from essays import prompts, submissions
from essays.advice import next_step
from essays.background import SCORE_SUBMISSION
from essays.feedback import feedback_for
from essays.models import Submission
from jobs.models import Job
from jobs.runner import run_due_jobs
from tests.actions import at_once, checked, post_text, write
from tests.texts import DRIFTING_ESSAY, FOCUSED_ESSAY, TANGENT


def scoring_jobs():
    return Job.objects.filter(kind=SCORE_SUBMISSION.name)


def highlighted(submission):
    return [sentence.text for sentence in feedback_for(submission).highlights]


@pytest.mark.parametrize("route", ["check_essay", "hand_in_essay"])
def test_a_request_that_was_held_up_does_not_send_what_was_written_since(school, client_for, route):
    client = client_for(school.pupil)
    post_text(client, "save_draft", school.work, "Dogs are fun. Cats ar", editor="tab", sequence=2)
    late = post_text(client, route, school.work, "Dogs are fun.", editor="tab", sequence=1)
    assert late.status_code == 422
    assert not Submission.objects.exists()


def test_pressing_check_again_and_again_keeps_one_pending_job(school, client_for):
    client = client_for(school.pupil)
    for text in ["Dogs are fun.", "Dogs are fun.", "Dogs are fun. Cats too."]:
        reply = post_text(client, "check_essay", school.work, text).json()
        assert scoring_jobs().count() == 1
    assert client.get(reply["feedback_url"]).json() == {"state": "waiting"}
    run_due_jobs()
    assert client.get(reply["feedback_url"]).json()["text"] == "Dogs are fun. Cats too."


def test_a_double_click_hands_in_once(transactional_db, school, client_for):
    clients = [client_for(school.pupil) for _ in range(4)]
    write(school.work, "Dogs")
    replies = at_once(lambda n: post_text(clients[n], "hand_in_essay", school.work, FOCUSED_ESSAY), 4)
    assert [reply.status_code for reply in replies] == [200] * 4
    assert Submission.objects.count() == scoring_jobs().count() == 1


def test_text_pasted_from_a_word_processor(school, client_for):
    post_text(
        client_for(school.pupil), "check_essay", school.work, "We saw\u00a0ducks.\x03\x00\r\nThey were loud."
    )
    run_due_jobs()
    submission = Submission.objects.get()
    assert [one.text for one in feedback_for(submission).sentences] == [
        "We saw\u00a0ducks.",
        "They were loud.",
    ]
    assert submission.word_count == 6


def test_typography_changes_no_feedback_and_is_shown_as_typed(school, client_for):
    straight = f'{DRIFTING_ESSAY} My dog\'s name is "Rex".'
    results = []
    for text in (straight, f"{DRIFTING_ESSAY} My dog’s name is “Rex”.", straight.upper()):
        submission = checked(school.work, text)
        result = submission.latest_result()
        results.append((result.verdict, result.relevance, result.advisories, result.sentences))
        assert (
            client_for(school.pupil).get(reverse("essay_feedback", args=[submission.pk])).json()["text"]
            == text
        )
    assert results[0] == results[1] == results[2]


def test_a_history_essay_about_war_is_scored_like_any_other(school):
    prompts.edit_prompt(school.prompt, text="Explain what life was like for soldiers in the First World War.")
    feedback = feedback_for(
        checked(
            school.work,
            "Soldiers lived in muddy trenches for months. Bombs and machine guns killed thousands of men. "
            "Many were afraid of poison gas attacks. The wounded often died before a doctor came.",
        )
    )
    assert (feedback.verdict, feedback.highlights, feedback.result.advisories) == ("on_topic", [], [])
    assert next_step(feedback).heading == "Your writing keeps to the topic"


def test_a_submission_cannot_change(school):
    submission = checked(school.work, FOCUSED_ESSAY)
    with pytest.raises(ImmutableError):
        submission.save()
    with pytest.raises(ImmutableError):
        school.work.submissions.update(text="")


def test_editing_a_prompt_leaves_earlier_work_with_its_own(school, client_for):
    write(school.work, FOCUSED_ESSAY)
    earlier = submissions.check(school.work)
    prompts.edit_prompt(school.prompt, text="Explain how volcanoes form and why they erupt.")
    run_due_jobs()
    assert feedback_for(earlier).verdict == "on_topic"
    assert "keep a pet?" in client_for(school.pupil).get(reverse("past_submission", args=[earlier.pk])).text
    assert feedback_for(checked(school.work, FOCUSED_ESSAY)).verdict == "off_topic"


def test_a_dismissed_highlight_stays_dismissed_in_later_drafts(school):
    first = checked(school.work, DRIFTING_ESSAY)
    assert highlighted(first) == [TANGENT]
    submissions.correct_highlight(first, 3, school.teacher, is_off_topic=False)
    later = checked(school.work, f"{DRIFTING_ESSAY} I love my cat.")
    assert highlighted(later) == []
    assert feedback_for(later).verdict == "on_topic"
    assert later.latest_result().sentences[3]["label"] == "off"


def test_a_pupil_gets_nothing_that_looks_like_a_mark(school, client_for):
    submission, client = checked(school.work, DRIFTING_ESSAY), client_for(school.pupil)
    for route in ("essay_feedback", "past_submission"):
        shown = client.get(reverse(route, args=[submission.pk])).text.lower()
        assert "look at one sentence again" in shown
        assert not any(word in shown for word in ("relevance", "%", "drifts", "score "))


def test_a_failed_check_is_reported_and_pressing_again_retries_it(school, client_for):
    client = client_for(school.pupil)
    url = post_text(client, "check_essay", school.work, FOCUSED_ESSAY).json()["feedback_url"]
    scoring_jobs().update(state=Job.State.FAILED)
    assert client.get(url).json() == {"state": "failed"}
    post_text(client, "check_essay", school.work, FOCUSED_ESSAY)
    run_due_jobs()
    assert client.get(url).json()["state"] == "done"
