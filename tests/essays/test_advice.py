"""The next step and the teacher's summary, for results that the test builds."""

import pytest
from django.urls import reverse

from essays import submissions
from essays.advice import next_step
from essays.feedback import feedback_for
from tests.actions import write

TEXT = "Dogs are fun. My aunt has one."
NO_ANSWER = {
    "answers": "no",
    "finding": "one_idea",
    "reason": "One idea is repeated.",
    "next_step": "Add a reason.",
}


@pytest.fixture
def scored(school):
    write(school.work, TEXT)
    submission = submissions.check(school.work)

    def with_result(label="on", **fields):
        sentences = [{"start": 14, "end": 30, "relevance": 0.5, "label": label}]
        usual = {
            "verdict": "on_topic",
            "relevance": 1,
            "advisories": [],
            "points": [],
            "sentences": sentences,
        }
        submission.results.create(model_version="made-up", **usual | fields)
        return feedback_for(submission)

    return with_result


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"label": "off"}, "How does it support your point?"),
        ({"label": "off", "task": NO_ANSWER}, "Add a reason."),
        ({"task": NO_ANSWER, "advisories": ["no_full_stops"]}, "put a full stop"),
        ({"points": [{"text": "Say why", "sentence": None}]}, "could not find"),
        ({"points": [{"text": "Say why", "sentence": None, "doubtful": True}]}, "not sure"),
        ({}, "cannot tell if your facts are right"),
    ],
)
def test_the_next_step_says_only_what_was_checked_and_never_to_cut(scored, fields, words):
    step = next_step(scored(**fields))
    assert words in step.advice
    assert step.is_success == (not fields)
    assert not any(word in step.advice.lower() for word in ("cut", " out", "remove", "delete", "hand it in"))


def test_an_essay_that_does_not_answer_is_called_on_topic_on_no_page(scored, school, client_for):
    scored(task=NO_ANSWER)
    teacher = client_for(school.teacher)
    marking = teacher.get(reverse("marking", args=[school.assignment.pk, school.pupil.pk])).text
    table = teacher.get(reverse("assignment", args=[school.assignment.pk])).text
    assert "One idea is repeated." in marking
    for page in (marking, table):
        assert "May not answer" in page
        assert not any(words in page for words in ("On topic", "100%"))
    assert "Kept to the topic" not in client_for(school.pupil).get(reverse("my_progress")).text
