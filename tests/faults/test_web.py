from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

from tests.pupils import ServerError
from tests.texts import FOCUSED_ESSAY, ON_TOPIC

FULL_DISK_AT_COMMIT = """
CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
CREATE CONSTRAINT TRIGGER no_space AFTER UPDATE ON essays_draft INITIALLY DEFERRED
FOR EACH ROW EXECUTE FUNCTION no_space()
"""


def draft_of(lesson, pupil):
    return lesson.site.rows(f"SELECT text FROM essays_draft WHERE work_id = {pupil.work_id}")[0][0]


def test_the_web_server_is_killed_before_one_commit_and_after_another(lesson):
    pupils = {"UNANSWERED": lesson.pupil(), "UNCOMMITTED": lesson.pupil()}
    pupils["UNCOMMITTED"].send("save", "What I had before.")
    with ThreadPoolExecutor() as pool:
        requests = []
        for words, pupil in pupils.items():
            requests.append(pool.submit(lesson.hand_in, words, pupil))
            lesson.stalled_process(words)
        for process in lesson.site.processes("gunicorn"):
            process.kill()
        assert all(isinstance(request.exception(), ConnectionError) for request in requests)
    assert draft_of(lesson, pupils["UNCOMMITTED"]) == "What I had before."
    for words, pupil in pupils.items():
        lesson.hand_in(words, pupil)  # still signed in, they press the button again
    assert lesson.outcomes() == ["done", "done"]


@contextmanager
def failing_writes(site):
    if site.postgres:
        with site.connect() as database:
            database.execute(FULL_DISK_AT_COMMIT)
            try:
                yield
            finally:
                database.execute("DROP FUNCTION no_space CASCADE")
        return
    if not hasattr(psutil, "RLIMIT_FSIZE"):
        pytest.skip("Only Linux can limit another process's files.")
    limits = {process: process.rlimit(psutil.RLIMIT_FSIZE) for process in site.processes("gunicorn")}
    for process, (_, hard) in limits.items():
        process.rlimit(psutil.RLIMIT_FSIZE, (0, hard))
    try:
        yield
    finally:
        for process, limit in limits.items():
            process.rlimit(psutil.RLIMIT_FSIZE, limit)


def test_a_write_that_fails_is_never_acknowledged(lesson):
    pupil = lesson.pupil()
    pupil.send("save", "What I had before.")
    with failing_writes(lesson.site):
        for action in ("save", "hand-in"):
            with pytest.raises(ServerError, match="500"):
                pupil.send(action, FOCUSED_ESSAY)
    assert draft_of(lesson, pupil) == "What I had before."
    lesson.hand_in(pupil=pupil)
    assert lesson.outcomes() == ["done"]


def test_the_log_names_a_web_error_without_text_or_address(lesson):
    pupil = lesson.pupil()
    with pytest.raises(ServerError, match="500"):
        lesson.hand_in("BREAK", pupil)
    with pytest.raises(ServerError, match="400"):  # refused by the web server, before Django
        pupil.request("/welcome/SECRET-TOKEN/", b"", **{"Content-Length": "/welcome/SECRET-TOKEN/"})
    del pupil.cookies["csrftoken"]
    with pytest.raises(ServerError, match="403"):
        pupil.request("/welcome/SECRET-TOKEN/", b"")
    log = lesson.site.output
    assert "500 POST /essays/work/<int:work_id>/hand-in/" in log
    assert "in in_request" in log
    assert "403 POST /welcome/<slug:token>/" in log
    assert ON_TOPIC[0] not in log
    assert "SECRET-TOKEN" not in log


def test_a_web_process_has_loaded_no_model_library(on_default):
    on_default.hand_in()
    on_default.outcomes()

    def libraries(word):
        if not hasattr(psutil.Process, "memory_maps"):
            pytest.skip("This system does not list a process's libraries.")
        paths = {one.path for process in on_default.site.processes(word) for one in process.memory_maps()}
        names = ("numpy", "scipy", "spacy", "onnxruntime", "tokenizers", "torch", "sklearn", "gensim")
        return {name for name in names if any(f"/site-packages/{name}/" in path for path in paths)}

    assert "onnxruntime" in libraries("celery")
    assert libraries("gunicorn") == set()
