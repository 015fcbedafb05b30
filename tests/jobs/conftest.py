from datetime import timedelta

import pytest

from jobs import fairness, leases
from jobs.kinds import KINDS, JobKind


@pytest.fixture
def saved(db, monkeypatch):
    """Registers the kind "note", and returns the targets whose result it has stored."""
    saved = []
    monkeypatch.setitem(KINDS, "note", JobKind("note", lambda target, _: lambda: saved.append(target)))
    monkeypatch.setattr(leases, "RETRY_DELAY", timedelta(0))
    monkeypatch.setattr(fairness, "_served", fairness.Served())
    return saved
