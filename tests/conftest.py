from functools import cache
from types import SimpleNamespace

import pytest
from django.contrib.auth.hashers import make_password
from django.test import Client

from accounts.models import Role
from accounts.services import create_user
from classroom import classes
from classroom.assigning import assign
from classroom.work import open_work
from essays import prompts
from tests.services import postgres, redis_server  # noqa: F401  (fixtures)
from tests.texts import PASSWORD, PROMPT


def pytest_make_parametrize_id(val, argname):
    """A file's bytes may hold the time, and every process must give a test the same name."""
    return argname if isinstance(val, bytes) else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a running site, or a file's fixtures, stay in one of the processes."""
    for item in items:
        shares_site = item.path.parent.name in ("browser", "faults")
        item.add_marker(pytest.mark.xdist_group(item.path.parent.name if shares_site else item.path.stem))


@cache
def _hashed_password(_person):
    """Hashing six for every test would take minutes in all."""
    return make_password(PASSWORD)


def _new_user(role, name):
    user = create_user(role, name, "Test", None)
    user.password = _hashed_password(name)
    user.save(update_fields=["password"])
    return user


@pytest.fixture
def school(db):
    """A class with an essay assigned, and everyone who should and should not see it."""
    people = {
        "admin": (Role.ADMIN, "Ada"),
        "teacher": (Role.TEACHER, "Tess"),
        "other_teacher": (Role.TEACHER, "Otto"),
        "pupil": (Role.PUPIL, "Zoë"),
        "classmate": (Role.PUPIL, "Carl"),
        "other_pupil": (Role.PUPIL, "Olga"),
    }
    school = SimpleNamespace(**{key: _new_user(role, name) for key, (role, name) in people.items()})
    school.group = classes.create_class(school.teacher, "Year 5")
    school.other_group = classes.create_class(school.other_teacher, "Year 6")
    classes.enrol(school.group, school.pupil)
    classes.enrol(school.group, school.classmate)
    classes.enrol(school.other_group, school.other_pupil)
    school.prompt = prompts.create_prompt(school.teacher, "Pets", text=PROMPT)
    school.assignment = assign(school.prompt, school.group)
    school.work = open_work(school.assignment, school.pupil)
    return school


@pytest.fixture
def client_for():
    def signed_in(user):
        client = Client()
        if user:
            client.force_login(user)
        return client

    return signed_in
