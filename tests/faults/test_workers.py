from jobs.leases import MAX_ATTEMPTS
from jobs.models import Priority
from tests.setups import here
from tests.texts import FOCUSED_ESSAY, ON_TOPIC
from tests.waiting import eventually


def test_workers_killed_mid_job_are_restarted_and_the_job_gets_one_result(lesson):
    interrupted = lesson.hand_in("STALLED_THEN_KILLED")
    lesson.stalled_process("STALLED_THEN_KILLED")
    for process in lesson.site.processes("celery"):
        process.kill()
    lesson.hand_in()
    assert lesson.outcomes() == ["done", "done"]
    assert lesson.job(interrupted)[1] > 1


def test_a_job_that_two_workers_run_is_stored_once(lesson):
    submission = lesson.hand_in("STALLED_THEN_FROZEN")
    first = lesson.stalled_process("STALLED_THEN_FROZEN")
    with lesson.site.connect() as database:
        if not lesson.site.postgres:
            database.execute("BEGIN IMMEDIATE")  # so it is not frozen while it holds SQLite's only lock
        first.suspend()
    try:
        assert lesson.outcomes() == ["done"]
    finally:
        first.resume()
        lesson.let_go("STALLED_THEN_FROZEN")
    eventually(lambda: len(lesson.noted(f"scored-{submission}")) == 2)
    lesson.hand_in()
    assert lesson.outcomes() == ["done", "done"]
    assert len(lesson.noted(f"stored-{submission}")) == 1


def test_a_task_delivered_again_does_nothing_twice(lesson):
    submission = lesson.hand_in("STALLED_THEN_REPEATED")
    lesson.stalled_process("STALLED_THEN_REPEATED")
    before = len(lesson.noted("wake-ups"))
    repeat = "from draftlight.celery import app\nfor _ in 1, 2, 3: app.send_task('jobs.wake', task_id='same')"
    lesson.site.run(here(["python", "-c", repeat]), check=True)
    eventually(lambda: len(lesson.noted("wake-ups")) >= before + 3)
    lesson.let_go("STALLED_THEN_REPEATED")
    assert lesson.outcomes() == ["done"]
    assert len(lesson.noted(f"scored-{submission}")) == 1


def test_texts_that_always_crash_the_scorer_fail_visibly_and_others_go_on(lesson):
    raising, dying = lesson.hand_in("RAISE"), lesson.hand_in("DIE")
    lesson.hand_in()
    assert lesson.outcomes() == ["failed", "failed", "done"]
    assert lesson.job(dying) == ("failed", MAX_ATTEMPTS, "The worker stopped before it finished.")
    assert lesson.job(raising) == ("failed", MAX_ATTEMPTS, "ValueError")
    assert "failed: ValueError" in lesson.site.output
    assert ON_TOPIC[0] not in lesson.site.output


def test_a_hung_job_fails_while_a_long_one_outlasts_its_lease_and_the_time_limit(on_default):
    on_default.site.arrange("queue_long_job", "long")
    assert "run_long_job" in on_default.stalled_process("LONG").cmdline()
    hung = on_default.hand_in("STALLED_FOR_EVER")
    on_default.hand_in()
    assert on_default.outcomes() == ["failed", "done"]
    assert on_default.job(hung)[2].startswith("It took over")
    on_default.let_go("LONG")
    eventually(lambda: on_default.job(1, "long") == ("done", 1, ""))


def test_a_check_goes_ahead_of_bulk_work(lesson):
    pupil = lesson.pupil()
    bulk = lesson.site.arrange("queue_bulk", [(lesson.pupil().work_id, f"SLOW {FOCUSED_ESSAY}")] * 200)
    try:
        eventually(lambda: lesson.job(bulk[0])[0] != "queued")
        assert pupil.wait_for(pupil.send("check", FOCUSED_ESSAY)) == "done"
        assert lesson.job(bulk[-1])[0] == "queued"
    finally:
        lesson.site.rows(f"DELETE FROM jobs_job WHERE priority = {Priority.BULK} RETURNING id")


def test_a_half_written_wake_up_does_not_end_a_worker(on_default):
    broker = on_default.site.settings["DRAFTLIGHT_DATA_DIR"] / "broker"
    empty = broker / "0_empty.celery.msg"
    restarts = on_default.site.output.count("The worker stopped;")
    empty.touch()
    eventually(lambda: not empty.exists())
    before = len(on_default.noted("wake-ups"))
    on_default.hand_in()
    eventually(lambda: len(on_default.noted("wake-ups")) > before)
    assert on_default.outcomes() == ["done"]
    assert on_default.site.output.count("The worker stopped;") == restarts
