from datetime import timedelta

import pytest
from django.utils import timezone

from jobs import chores
from jobs.models import ChoreState
from tests.actions import at_once


@pytest.fixture
def runs(monkeypatch):
    runs = []
    monkeypatch.setattr(chores, "CHORES", {})
    chores.register(chores.Chore("broken", lambda: 1 / 0))
    chores.register(chores.Chore("count", lambda: runs.append(1)))
    return runs


def test_several_machines_do_a_chore_once_a_day(transactional_db, runs, monkeypatch):
    at_once(lambda _: chores.run_due_chores(), 4)
    chores.run_due_chores()
    assert len(runs) == 1
    tomorrow = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    at_once(lambda _: chores.run_due_chores(), 4)
    assert len(runs) == 2


def test_a_failure_is_recorded_is_tried_again_and_stops_no_other_chore(db, runs):
    chores.run_due_chores()
    state = ChoreState.objects.get(name="broken")
    assert (state.error, state.done_at, runs) == ("ZeroDivisionError", None, [1])
    assert state.due_at <= timezone.now() + chores.CLAIM
