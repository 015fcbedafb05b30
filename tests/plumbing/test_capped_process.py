"""The process in which files are read. Functions of the standard library stand in for readers."""

import importlib
import itertools
import math
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from documents import Cause, Unreadable, capped
from documents.capped import run_capped


def run(reader, *arguments, **limits):
    return run_capped(reader, *arguments, name="it", **limits)


def cause_of(reader, *arguments, **limits):
    with pytest.raises(Unreadable) as caught:
        run(reader, *arguments, **limits)
    return caught.value.cause


@pytest.fixture(autouse=True)
def _new_processes():
    capped._processes.end_idle()


def test_one_process_reads_file_after_file():
    assert len({run(os.getpid) for _ in range(20)} - {os.getpid()}) == 1
    assert run(itertools.repeat, "\ud800é", 2) == ["\ud800é"] * 2


@pytest.mark.parametrize("call", [(bytearray, 2**30), (math.factorial, 10**7), (os.abort,)], ids=repr)
def test_it_is_stopped_also_in_native_code_and_the_next_file_is_read(call, monkeypatch):
    monkeypatch.setattr(capped, "MAX_READING_SECONDS", 0.3)
    monkeypatch.setattr(capped, "PATIENCE", 200)
    assert cause_of(*call) == Cause.TOO_COSTLY
    assert run(len, "abc") == 3


def test_one_that_hangs_is_ended_and_the_file_is_not_blamed(monkeypatch):
    process = run(os.getpid)
    monkeypatch.setattr(capped, "PATIENCE", 0.05)
    assert cause_of(time.sleep, 600) == Cause.BUSY
    with pytest.raises(ProcessLookupError):
        os.kill(process, 0)


def test_one_that_was_killed_from_outside_is_replaced():
    os.kill(first := run(os.getpid), signal.SIGKILL)
    assert run(os.getpid) != first


def test_a_readers_own_fault_is_logged_without_the_text(caplog):
    assert cause_of(int, "my secret") == Cause.DAMAGED
    assert "ValueError" in caplog.text and "secret" not in caplog.text


def test_a_missing_library_is_no_fault_of_the_file():
    with pytest.raises(RuntimeError, match="no_such_library"):
        run(importlib.import_module, "no_such_library")


def test_threads_share_a_few_processes_and_each_gets_its_own_answer():
    together = threading.Barrier(8)

    def read(number):
        together.wait()
        return run(str, number), run(os.getpid)

    with ThreadPoolExecutor(8) as threads:
        answers, processes = zip(*threads.map(read, range(8)), strict=True)
    assert answers == tuple("01234567") and len(set(processes)) <= capped.MOST_PROCESSES
