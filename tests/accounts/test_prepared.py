from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.forms import model_to_dict
from django.test import Client
from django.utils import timezone

from accounts.models import User
from accounts.prepared import Prepared, store
from accounts.sessions import DJANGOS_BACKEND
from classroom.models import Work


def test_rows_come_as_the_queryset_gives_them(school):
    def opened(pupil_id, now):
        works = Work.objects.filter(pupil=pupil_id, assignment__opens_at__lte=now, is_excused=False)
        return works.select_related("assignment__rubric_source")

    query, now = Prepared(opened), timezone.now()
    expected = opened(school.pupil.pk, now).get()
    (found,) = query.all(school.pupil.pk, now)
    assert model_to_dict(found) == model_to_dict(expected)
    assert model_to_dict(found.assignment) == model_to_dict(expected.assignment)
    assert query.first(school.classmate.pk, now) is None
    assert query.first(school.pupil.pk, now - timedelta(days=1)) is None


def test_a_text_is_only_ever_a_value(school):
    named = Prepared(lambda name: User.objects.filter(first_name=name).values_list("pk", "created_at"))
    assert named.all("Zoë") == [(school.pupil.pk, school.pupil.created_at)]
    assert named.all("%s ?' OR ''='") == []


def test_the_time_cannot_be_frozen_into_a_query(db):
    with pytest.raises(ValueError, match="Make that an argument"):
        Prepared(lambda: User.objects.filter(created_at__lt=timezone.now())).all()


def test_storing_writes_only_the_named_fields(school):
    school.work.levels, school.work.note = ["good"], "Not this."
    store(school.work, "levels")
    assert list(Work.objects.values_list("levels", "note")) == [(["good"], "")]


def test_a_sign_in_from_before_an_upgrade_holds_until_it_expires(school):
    client = Client()
    client.force_login(school.pupil, DJANGOS_BACKEND)
    assert client.get("/").wsgi_request.user == school.pupil
    Session.objects.update(expire_date=timezone.now())
    assert client.get("/").wsgi_request.user.is_anonymous
