"""What hundreds of pupils send every few seconds makes few queries, and builds none of them anew."""

from contextlib import contextmanager
from itertools import count
from unittest.mock import patch

import pytest
from django.db import connection
from django.db.models.sql.compiler import SQLCompiler
from django.urls import reverse

from essays.submissions import check
from tests.actions import write
from tests.paraphrase.conftest import practice  # noqa: F401  (a fixture)
from tests.paraphrase.steps import address, answer


@contextmanager
def at_most(queries, built=0):
    sent = []

    def note(execute, sql, *rest):
        sent.append(sql)
        return execute(sql, *rest)

    building = patch.object(
        SQLCompiler, "pre_sql_setup", autospec=True, side_effect=SQLCompiler.pre_sql_setup
    )
    with connection.execute_wrapper(note), building as builds:
        yield
    assert len([sql for sql in sent if "SAVEPOINT" not in sql]) <= queries, sent
    assert builds.call_count <= built


def typist(client, url):
    """Its first saves make the box and its first version."""
    turns = count(1)

    def type_on():
        turn = next(turns)
        edit = {"text": "a" * turn, "base_revision": turn - 1, "editor": "tab", "sequence": turn}
        assert client.post(url, edit, content_type="application/json").json()["outcome"] == "saved"

    for _ in range(3):
        type_on()
    return type_on


@pytest.mark.parametrize("route", ["save_draft", "save_plan"])
def test_an_autosave(school, client_for, route):
    type_on = typist(client_for(school.pupil), reverse(route, args=[school.work.pk]))
    with at_most(11):
        type_on()


def test_an_autosave_of_an_answer(practice, client_for):  # noqa: F811
    type_on = typist(client_for(practice.pupil), address(practice, "save_answer"))
    with at_most(14):
        type_on()


def test_asking_for_feedback_that_is_not_ready(school, client_for):
    write(school.work, "Dogs are good pets.")
    client, url = client_for(school.pupil), reverse("essay_feedback", args=[check(school.work).pk])
    client.get(url)
    with at_most(6):
        assert client.get(url).json() == {"state": "waiting"}


def test_asking_for_a_rating_that_is_not_ready(practice, client_for):  # noqa: F811
    answer(practice, "A dam keeps wolves out.")
    client, url = client_for(practice.pupil), address(practice, "sentence_feedback")
    client.get(url)
    with at_most(7):
        assert client.get(url).json() == {"state": "waiting"}
