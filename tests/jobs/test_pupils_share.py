import pytest
from django.urls import reverse
from rest_framework.test import APIClient

from api.tokens import create_token
from classroom.assigning import assign
from classroom.queueing import MOST_WAITING, owner_of
from classroom.work import open_work
from essays import submissions
from essays.background import FIND_HINTS, SCORE_SUBMISSION
from essays.drafts import draft_of
from jobs import leases
from jobs.models import Job, Priority
from jobs.queue import enqueue
from paraphrase import attempts, exercises
from paraphrase.drafts import box_of
from tests.actions import post_text, write
from tests.texts import FOCUSED_ESSAY, GOOD_PARAPHRASE, SOURCE


@pytest.fixture
def exercise(school):
    """The pupil's work on it, and its sentence."""
    made = exercises.create_exercise(school.teacher, "Animals", [SOURCE])
    Job.objects.all().delete()
    return open_work(assign(made, school.group), school.pupil), exercises.sentences_of(made.pk)[0]


def check(work, text):
    write(work, text)
    return submissions.check(work)


def order_served():
    while job := leases.claim_next():
        leases.finish(job, lambda: None)
        yield job.kind, job.target_id


def test_a_classmates_check_goes_before_a_flood_of_tries(school, exercise):
    for number in range(5):
        attempts.attempt(*exercise, f"{GOOD_PARAPHRASE} {number}")
    waiting = check(open_work(school.assignment, school.classmate), FOCUSED_ESSAY)
    assert list(order_served()).index((SCORE_SUBMISSION.name, waiting.pk)) == 1


def test_the_hints_of_an_overtaken_check_come_last_but_come(school):
    earlier = check(school.work, FOCUSED_ESSAY)
    while not earlier.results.exists():
        job = leases.claim_next()
        leases.finish(job, SCORE_SUBMISSION.run(job.target_id, float) if job.size else lambda: None)
    newer = check(school.work, f"{FOCUSED_ESSAY} That is all.")
    enqueue("bulk", 1, Priority.BULK)
    assert Job.objects.get(kind=SCORE_SUBMISSION.name, target_id=newer.pk).priority == Priority.WAITING_USER
    assert list(order_served()) == [
        (SCORE_SUBMISSION.name, newer.pk),
        ("bulk", 1),
        (FIND_HINTS.name, earlier.pk),
    ]


def test_past_the_limit_checks_and_tries_are_refused_and_hand_ins_are_not(school, exercise, client_for):
    work, sentence = exercise
    for target in range(MOST_WAITING):
        enqueue("waiting", target, Priority.WAITING_USER, owner_of(work))
    client, api = client_for(school.pupil), APIClient()
    api.credentials(HTTP_AUTHORIZATION=f"Bearer {create_token(school.pupil, 'Test')}")
    tried = {"text": GOOD_PARAPHRASE, "base_revision": 0}
    replies = [
        post_text(client, "check_essay", school.work, FOCUSED_ESSAY),
        client.post(reverse("attempt", args=[work.pk, sentence.pk]), tried, content_type="application/json"),
        api.post("/api/v1/submissions/", {"assignment": school.assignment.pk, "text": "Cats."}, "json"),
        api.post(
            "/api/v1/attempts/", {"assignment": work.assignment_id, "sentence": sentence.pk, **tried}, "json"
        ),
    ]
    for reply in replies:
        assert reply.status_code == 422
        assert f"You have {MOST_WAITING} checks waiting" in reply.content.decode()
    assert (draft_of(school.work).text, box_of(work, sentence).text) == (FOCUSED_ESSAY, GOOD_PARAPHRASE)

    assert check(open_work(school.assignment, school.classmate), FOCUSED_ESSAY)
    assert submissions.hand_in(school.work).is_hand_in
    attempts.hand_in(work)
    assert work.attempts.get().text == GOOD_PARAPHRASE
