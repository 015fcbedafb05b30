"""Steps in an exercise, with made-up ratings so that a test decides what the model said."""

import html
import re

from django.test import Client
from django.urls import reverse

from jobs.models import Job
from paraphrase import attempts
from paraphrase.progress import progress_on
from tests.pages import form_in

PRAISE, FAULT = "Well done! You kept the meaning.", "You changed who does it."
RATINGS = {
    "good": {"semantic": 5.5, "quality": 5.5, "finding": "good", "feedback": [PRAISE]},
    "near": {"semantic": 5, "syntactic": 5, "quality": 4, "finding": "new_shape", "feedback": ["Turn it."]},
    "wrong": {"semantic": 2.5, "quality": 2, "finding": "thing", "feedback": [FAULT]},
    "unsure": {"semantic": 4, "quality": 3, "finding": "meaning", "feedback": ["Compare them."]},
    "grammar": {"semantic": 5, "quality": 4, "finding": "grammar", "feedback": ["Mend the verb."]},
}


def give_result(attempt, rating, **fields):
    blank = {"lexical": 2, "syntactic": 2, "source_marks": [], "paraphrase_marks": [], "uncertainty": 0}
    version = f"made-up-{attempt.results.count()}"
    attempt.results.create(model_version=version, **blank | RATINGS[rating] | fields)
    Job.objects.filter(kind="paraphrase.rate_attempt", target_id=attempt.pk).delete()


def answer(practice, text, rating=None, sentence=None, **fields):
    sentence = sentence or practice.sentence
    attempts.save_answer(practice.work, sentence, text)
    made = attempts.attempt(practice.work, sentence, text)
    if rating:
        give_result(made, rating, **fields)
    return made


def progress(practice, sentence=None, **how):
    practice.work.refresh_from_db()
    return progress_on(practice.work, sentence or practice.sentence, **how)


def address(practice, route, sentence=None):
    return reverse(route, args=[practice.work.pk, (sentence or practice.sentence).pk])


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def open_page(practice, name):
    work, teacher, pupil = practice.work, practice.teacher, practice.pupil
    user, url = {
        "sentence": (pupil, address(practice, "practise_sentence")),
        "summary": (pupil, reverse("practice_summary", args=[work.pk])),
        "my_progress": (pupil, reverse("my_progress")),
        "marking": (teacher, reverse("marking", args=[work.assignment_id, pupil.pk])),
        "grid": (teacher, reverse("assignment", args=[work.assignment_id])),
        "exercise": (teacher, reverse("exercise", args=[practice.exercise.pk])),
    }[name]
    response = client_of(user).get(url)
    assert response.status_code == 200
    return response


def read(practice, name):
    """The page's words."""
    markup = re.sub(r"(?s)<script.*?</script>|<[^>]*>", "", open_page(practice, name).text)
    return " ".join(html.unescape(markup).split())


def hand_in_from(practice, summary=None):
    reply = form_in(summary or open_page(practice, "summary"), "listed").send(client_of(practice.pupil))
    assert reply.status_code == 302
    practice.work.refresh_from_db()


def post_text(practice, text, route="save_answer", **edit):
    sent = {"text": text, "base_revision": 0, **edit}
    return client_of(practice.pupil).post(address(practice, route), sent, content_type="application/json")
