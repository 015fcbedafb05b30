"""One site of each set-up, shared by all the fault tests: it must get over each fault unaided."""

import os
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import psutil
import pytest

from tests.setups import Setup, compose_setup, default_setup
from tests.texts import FOCUSED_ESSAY, PROMPT
from tests.waiting import eventually

QUICK = {"DRAFTLIGHT_LEASE_SECONDS": 4, "DRAFTLIGHT_SWEEP_SECONDS": 1, "DRAFTLIGHT_JOB_SECONDS": 20}


@dataclass
class Lesson:
    site: Setup
    notes: Path
    waiting_pupils: list
    handed_in: list = field(default_factory=list)

    def __post_init__(self):
        self.site.wait_for_workers()

    def pupil(self):
        return self.waiting_pupils.pop().sign_in()

    def hand_in(self, words="", pupil=None):
        """Returns the id of the acknowledged submission."""
        pupil, text = pupil or self.pupil(), f"{FOCUSED_ESSAY} {words}"
        feedback_url = pupil.send("hand-in", text)
        self.handed_in.append((pupil, text, feedback_url))
        return int(feedback_url.split("/")[3])

    def outcomes(self):
        """How each hand-in ended for its pupil. Each text is there once, with one result or none."""
        states = []
        for pupil, text, feedback_url in self.handed_in:
            pupil.connection.close()
            states.append(pupil.wait_for(feedback_url))
            stored = self.site.rows(
                "SELECT text, (SELECT count(*) FROM essays_result WHERE submission_id = s.id) "
                f"FROM essays_submission s WHERE work_id = {pupil.work_id}"
            )
            assert stored == [(text, int(states[-1] == "done"))]
        return states

    def job(self, target_id, kind="essays.score_submission"):
        where = f"kind = '{kind}' AND target_id = {target_id}"
        return self.site.rows(f"SELECT state, attempts, error FROM jobs_job WHERE {where}")[0]

    def noted(self, name):
        path = self.notes / name
        return path.read_text().splitlines() if path.exists() else []

    def stalled_process(self, name):
        return psutil.Process(int(eventually(lambda: self.noted(name))[0]))

    def let_go(self, name):
        (self.notes / f"{name}.go").touch()


@contextmanager
def sabotaged_site(setup, folders):
    notes = folders.mktemp("notes")
    with setup(
        folders.mktemp("site"),
        DJANGO_SETTINGS_MODULE="tests.faults.settings",
        DRAFTLIGHT_WORKER_PROCESSES=2,
        SABOTEUR_NOTES=notes,
        **({} if os.environ.get("DRAFTLIGHT_TEST_REAL_TIMES") else QUICK),
    ) as site:
        yield site, notes, site.pupils([PROMPT] * 50)


@pytest.fixture(scope="package")
def default_site(tmp_path_factory):
    with sabotaged_site(default_setup, tmp_path_factory) as running:
        yield running


@pytest.fixture(scope="package")
def compose_site(tmp_path_factory):
    with sabotaged_site(compose_setup, tmp_path_factory) as running:
        yield running


@pytest.fixture
def on_default(default_site):
    return Lesson(*default_site)


@pytest.fixture
def on_compose(compose_site):
    return Lesson(*compose_site)


@pytest.fixture(params=["on_default", "on_compose"])
def lesson(request):
    return request.getfixturevalue(request.param)
