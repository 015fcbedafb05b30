"""Redis and PostgreSQL go away under the parts that docker-compose.yml starts."""

import signal
from contextlib import contextmanager

import pytest

from tests.pupils import ServerError
from tests.setups import COMPOSE, here
from tests.texts import FOCUSED_ESSAY
from tests.waiting import eventually


def is_healthy(site, part):
    return site.run(here(COMPOSE[part]["healthcheck"]["test"][1:])).returncode == 0


@contextmanager
def stopped(server):
    server.stop()
    try:
        yield
    finally:
        server.start()


@contextmanager
def frozen(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


@contextmanager
def flushed(server):
    server.flush()
    yield


def test_the_parts_start_together_and_pass_their_health_checks(on_compose):
    on_compose.hand_in()
    assert on_compose.outcomes() == ["done"]
    assert all(is_healthy(on_compose.site, part) for part in on_compose.site.parts)
    assert "/welcome/" not in on_compose.site.output.replace("/welcome/<", "")
    assert b"/welcome/" in on_compose.site.run(here(["draftlight", "manage", "first_admin"])).stdout


@pytest.mark.parametrize("fault", [stopped, frozen, flushed])
def test_work_goes_on_without_redis_and_wake_ups_come_back(on_compose, fault):
    stall = f"STALLED_WHILE_{fault.__name__}"
    on_compose.hand_in(stall)
    on_compose.stalled_process(stall)
    with fault(on_compose.site.redis):
        on_compose.hand_in()
        on_compose.let_go(stall)
        on_compose.hand_in()
        assert on_compose.outcomes() == ["done"] * 3

    before, pupil = len(on_compose.noted("wake-ups")), on_compose.pupil()

    def a_check_wakes_a_worker():
        pupil.wait_for(pupil.send("check", f"{FOCUSED_ESSAY} This is try {pupil.sequence}."))
        return len(on_compose.noted("wake-ups")) > before

    eventually(a_check_wakes_a_worker)


def test_the_site_is_live_but_not_ready_without_postgresql_and_then_goes_on(on_compose):
    site, pupil = on_compose.site, on_compose.pupil()
    on_compose.hand_in("STALLED_WITHOUT_DATABASE")
    on_compose.stalled_process("STALLED_WITHOUT_DATABASE")
    with stopped(site.postgres):
        on_compose.let_go("STALLED_WITHOUT_DATABASE")
        assert pupil.call("/health/live/") == {"live": True}
        assert not is_healthy(site, "web")
        with pytest.raises(ServerError, match="500"):
            pupil.send("save", FOCUSED_ESSAY)
    on_compose.hand_in(pupil=pupil)
    assert on_compose.outcomes() == ["done", "done"]
    assert site.postgres.password not in site.output
