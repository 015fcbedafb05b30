from functools import cache

import pytest

from classroom.models import Assignment
from lms import calls, keys
from lms.models import Platform
from tests.lms.platform import DEPLOYMENT, running_lms
from tests.lms.steps import add_activity, click, work_off

same_key = cache(keys.rsa.generate_private_key)  # making one for each test would double their time


@pytest.fixture
def unconnected_lms(db):
    with running_lms() as lms:
        yield lms


@pytest.fixture
def lms(unconnected_lms, monkeypatch):
    lms = unconnected_lms
    Platform.objects.create(**lms.details, sites=[lms.url], deployments=[DEPLOYMENT])
    lms.know_tool("http://localhost/lms/login/", "http://localhost/lms/launch/")
    with monkeypatch.context() as patch:
        patch.setattr(keys.rsa, "generate_private_key", same_key)
        keys.own_key()
    lms.get_registration().set_tool_key_set(keys.published())
    return lms


@pytest.fixture
def assignment(lms):
    """Added to a course and opened by its teacher, with the roster read."""
    add_activity(lms)
    click(lms, "t1")
    work_off()
    return Assignment.objects.get(lms_tasks__isnull=False)


@pytest.fixture
def impatient(monkeypatch):
    """Once it is called, a call to the LMS is soon given up."""

    def shorten():
        monkeypatch.setattr(calls, "TIME_LIMIT_SECONDS", 0.3)

    return shorten
