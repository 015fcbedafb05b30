"""The site's own server, with one working place and three waiting ones."""

import json
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from django.contrib.sessions.models import Session
from django.db import connections
from django.test import RequestFactory
from django.urls import reverse

from classroom import classes, waiting
from classroom.work import open_work
from draftlight.serving import Site
from draftlight.wsgi import application
from essays.submissions import check
from jobs.models import Job
from tests.actions import write
from tests.paraphrase.conftest import practice  # noqa: F401  (a fixture)
from tests.paraphrase.steps import address, answer, give_result
from tests.waiting import eventually

pytestmark = pytest.mark.django_db(transaction=True)
TOKEN = "a" * 32


class Server:
    def __init__(self, pool, client_for):
        self.site, self.pool, self.client_for = Site(application), pool, client_for

    def ask(self, user, url, sent=None):
        """A future of the status and the content."""
        cookie = f"draftlight_session={self.client_for(user).session.session_key}; csrftoken={TOKEN}"
        headers = {"Cookie": cookie, "X-CSRFToken": TOKEN, "X-Draftlight-User": str(user.pk)}
        body = json.dumps(sent).encode() if sent else b""
        environ = RequestFactory().generic("POST" if sent else "GET", url, body, headers=headers).environ
        return self.pool.submit(self._serve, environ | {"wsgi.input": BytesIO(body)})

    def _serve(self, environ):
        head = []
        answer = self.site(environ, lambda *parts: head.extend(parts))
        content = b"".join(answer)
        getattr(answer, "close", bool)()
        return int(head[0][:3]), content

    def hold(self, user, url):
        before = len(self.site._room._waiting)
        future = self.ask(user, f"{url}?wait=1")
        eventually(lambda: len(self.site._room._waiting) > before)
        return future


@pytest.fixture
def server(settings, client_for, monkeypatch):
    settings.WEB_PLACES, settings.WEB_WAITING_PLACES = 1, 3
    monkeypatch.setattr(waiting, "LONGEST_HOLD_SECONDS", 120)
    monkeypatch.setattr(waiting, "WATCHER_STAYS_SECONDS", 0)
    monkeypatch.setitem(connections.settings["default"], "CONN_MAX_AGE", 0)  # none outlives the test
    with ThreadPoolExecutor(4) as pool:
        yield Server(pool, client_for)
        Job.objects.all().delete()


def state(future):
    return json.loads(future.result(60)[1])["state"]


def waiting_check(school, pupil):
    work = open_work(school.assignment, pupil)
    write(work, "Dogs are good pets.")
    return reverse("essay_feedback", args=[check(work).pk])


def test_waiting_pupils_take_nothing_that_a_save_needs(school, server):
    classes.enrol(school.group, school.other_pupil)
    first, second, third = (
        (pupil, waiting_check(school, pupil))
        for pupil in (school.pupil, school.classmate, school.other_pupil)
    )
    assert state(server.ask(*first)) == "waiting"  # it did not ask to be held
    held = [server.hold(*first), server.hold(*first)]
    assert state(server.ask(first[0], f"{first[1]}?wait=1")) == "waiting"  # one pupil's third
    held.append(server.hold(*second))
    assert state(server.ask(third[0], f"{third[1]}?wait=1")) == "waiting"  # the room is full
    assert server.ask(school.pupil, "/static/js/polling.js").result(60)[0] == 200  # a stream gives back too
    edit = {"text": "More.", "base_revision": 1}
    assert server.ask(school.pupil, reverse("save_draft", args=[school.work.pk]), edit).result(60)[0] == 200
    assert not any(one.done() for one in held)
    Job.objects.update(state=Job.State.FAILED)
    assert list(map(state, held)) == ["failed"] * 3


def test_a_rating_comes_as_the_answer_to_the_one_question(practice, server):  # noqa: F811
    attempt = answer(practice, "A dam keeps wolves out.")
    held = server.hold(practice.pupil, address(practice, "sentence_feedback"))
    give_result(attempt, "good")
    assert state(held) == "done"


def test_a_pupil_who_has_signed_out_meanwhile_gets_nothing(school, server):
    held = server.hold(school.pupil, waiting_check(school, school.pupil))
    Session.objects.all().delete()
    Job.objects.update(state=Job.State.FAILED)
    assert held.result(60)[0] == 401


def test_a_hold_ends_by_itself(school, server, monkeypatch):
    monkeypatch.setattr(waiting, "LONGEST_HOLD_SECONDS", 0.05)
    assert state(server.ask(school.pupil, f"{waiting_check(school, school.pupil)}?wait=1")) == "waiting"
