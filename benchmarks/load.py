"""A school at work, through HTTP on loopback: autosaves, a class that presses Check at once, and memory.

    ./run python benchmarks/load.py CORPUS_DIR/essays/ellipse

Runs both set-ups, in about four minutes each. The pupils' browsers are threads of this process, so they
share the cores with the site. It ends with status 1 if a target is missed.
"""

import argparse
import io
import multiprocessing
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack, redirect_stdout
from functools import partial
from itertools import cycle, islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import numpy as np
import psutil
from baseline import install_baseline
from relevance_speed import CORES, Essay, read_essays, time_baseline

from tests.pupils import Pupil
from tests.setups import Setup, compose_setup, default_setup
from tests.waiting import eventually

SETUPS = {"default": default_setup, "postgresql": partial(compose_setup, durable=True)}
AUTOSAVE_SECONDS = 3
ESSAY_WORDS = 400
FEEDBACK_LIMIT_SECONDS = 120
MODEL_LIBRARIES = ("numpy", "scipy", "spacy", "onnxruntime", "tokenizers", "torch", "sklearn", "gensim")


class Writer(threading.Thread):
    """Signs in, then saves a growing essay every three seconds, and presses Check when told to."""

    def __init__(self, pupil: Pupil, essay: str, offset: float) -> None:
        super().__init__(daemon=True)
        self.pupil, self.words, self.offset = pupil, essay.split(), offset
        self.signed_in, self.called, self.is_stopping = threading.Event(), threading.Event(), False
        self.saved, self.checked, self.save_times, self.errors = "", [], [], []

    def run(self) -> None:
        self._attempt(self.pupil.sign_in)
        self.signed_in.set()
        due = time.monotonic() + self.offset
        while not self.is_stopping:
            if self.called.wait(max(0, due - time.monotonic())):
                self.called.clear()
                self.waited.set_result(self._attempt(self._check))
            else:
                self._attempt(self._save)
            due = max(due + AUTOSAVE_SECONDS, time.monotonic())

    def press_check(self, essay: str) -> Future:
        self.words, self.waited, self.pressed_at = essay.split(), Future(), time.monotonic()
        self.to_check = essay
        self.called.set()
        return self.waited

    def _save(self) -> None:
        text, start = " ".join(self.words[: 200 + 3 * len(self.save_times)]), time.monotonic()
        self.pupil.send("save", text)
        self.saved = text
        self.save_times.append(time.monotonic() - start)

    def _check(self) -> float:
        feedback_url = self.pupil.send("check", self.to_check)
        self.saved = self.to_check
        self.checked.append(self.to_check)
        if (state := self.pupil.wait_for(feedback_url, FEEDBACK_LIMIT_SECONDS)) != "done":
            raise RuntimeError(f"a check ended as {state}")
        return time.monotonic() - self.pressed_at

    def _attempt(self, step):
        try:
            return step()
        except Exception as error:
            self.errors.append(repr(error))
            return float("inf")


def choose_essays(corpus: list[Essay], count: int) -> list[Essay]:
    """Different essays on one prompt, so that no cache of sentences helps, each cut to the same length."""
    long_enough = [(text, prompt) for text, prompt in corpus if len(text.split()) >= ESSAY_WORDS]
    for prompt, found in Counter(prompt for _, prompt in long_enough).most_common(1):
        if found >= count:
            texts = [text for text, its_prompt in long_enough if its_prompt == prompt][:count]
            return [(" ".join(text.split()[:ESSAY_WORDS]), prompt) for text in texts]
    sys.exit(f"The corpus needs {count} essays of {ESSAY_WORDS} words or more on one prompt.")


def percentile(times: list[float], share: int) -> float:
    return float(np.percentile(times, share, method="inverted_cdf"))


def check_at_once(writers: list[Writer], essays: list[Essay]) -> float:
    pressed = [writer.press_check(text) for writer, (text, _) in zip(writers, essays, strict=False)]
    times = [waited.result() for waited in pressed]
    return percentile(times, 95)


def count_lost(site: Setup, writers: list[Writer]) -> int:
    drafts = dict(site.rows("SELECT work_id, text FROM essays_draft"))
    scored = set(
        site.rows("SELECT work_id, text FROM essays_submission s JOIN essays_result ON submission_id = s.id")
    )
    return sum(drafts.get(one.pupil.work_id, "") != one.saved for one in writers) + sum(
        (one.pupil.work_id, text) not in scored for one in writers for text in one.checked
    )


def peak_megabytes(process: psutil.Process) -> float:
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def processor_seconds(site: Setup) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in site.processes("gunicorn"))


def verdict(is_met: bool, line: str) -> bool:
    print(f"  {'ok    ' if is_met else 'MISSED'} {line}", flush=True)
    return is_met


def report_memory(site: Setup) -> list[bool]:
    web, workers = site.processes("gunicorn"), site.processes("celery")
    paths = {one.path for process in web for one in process.memory_maps()}
    loaded = [name for name in MODEL_LIBRARIES if any(f"/site-packages/{name}/" in path for path in paths)]
    worker_peak, web_peak = max(map(peak_megabytes, workers)), max(map(peak_megabytes, web))
    print(f"         all processes' peaks together: {sum(map(peak_megabytes, site.processes())):.0f} MB")
    return [
        verdict(worker_peak < 1000, f"largest worker, at its peak: {worker_peak:.0f} MB (under 1000)"),
        verdict(web_peak < 200, f"largest web process, at its peak: {web_peak:.0f} MB (under 200)"),
        verdict(not loaded, f"model libraries in a web process: {', '.join(loaded) or 'none'}"),
    ]


def measure(site: Setup, corpus: list[Essay], options: argparse.Namespace, encode) -> list[bool]:
    essays = choose_essays(corpus, 2 * options.checks)
    first, second = essays[: options.checks], essays[options.checks :]
    others = cycle(text for text, prompt in corpus if prompt != essays[0][1])
    uploader, *pupils = site.pupils([essays[0][1].text] * (options.pupils + 1))
    site.arrange("try_every_method", next(others))
    waiting = "SELECT count(*) FROM jobs_job WHERE state IN ('queued', 'running')"
    site.wait_for_workers()
    eventually(lambda: site.rows(waiting)[0][0] == 0, 300)
    idle = encode(first)

    writers = [Writer(one, next(others), AUTOSAVE_SECONDS * n / len(pupils)) for n, one in enumerate(pupils)]
    start = time.monotonic()
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.signed_in.wait()
    print(f"         {len(writers)} pupils signed in at once in {time.monotonic() - start:.1f} s", flush=True)
    start = time.monotonic()
    time.sleep(options.seconds / 12)
    used = processor_seconds(site)
    time.sleep(options.seconds / 6)
    web_cores = (processor_seconds(site) - used) / (options.seconds / 6)
    alone = check_at_once(writers, first)
    busy = encode(first)
    site.arrange("queue_bulk", [(uploader.work_id, text) for text in islice(others, options.bulk)])
    time.sleep(AUTOSAVE_SECONDS)
    with_bulk = check_at_once(writers, second)
    still_queued = site.rows(waiting)[0][0]
    time.sleep(max(0, start + options.seconds - time.monotonic()))
    for writer in writers:
        writer.is_stopping = True
    for writer in writers:
        writer.join()

    times = [seconds for writer in writers for seconds in writer.save_times]
    errors, lost = Counter(error for one in writers for error in one.errors), count_lost(site, writers)
    print(f"         autosaves alone keep the web processes at {web_cores:.2f} cores")
    print(f"         an autosave: median {percentile(times, 50):.3f} s, 95% {percentile(times, 95):.3f} s")
    print(f"         sentence-transformers: {idle:.2f} s on idle cores, {busy:.2f} s beside the autosaves")
    return [
        verdict(
            not errors and not lost,
            f"{len(times)} autosaves in {time.monotonic() - start:.0f} s: "
            f"{errors.total()} errors, {lost} texts lost {errors.most_common(3) or ''}",
        ),
        verdict(
            alone <= idle / 2,
            f"95% of {options.checks} checks in {alone:.2f} s: {alone / idle:.2f} of sentence-transformers "
            f"on idle cores (at most 0.5), {alone / busy:.2f} of it beside the autosaves",
        ),
        verdict(
            with_bulk <= 1.5 * alone and still_queued > 0,
            f"with {options.bulk} essays of bulk work ({still_queued} still queued after): "
            f"{with_bulk:.2f} s, {with_bulk / alone:.2f} of that (at most 1.5)",
        ),
        *report_memory(site),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path, help="a folder with essays.jsonl and prompts.csv")
    parser.add_argument("--setup", choices=SETUPS, help="default: both")
    for name, default in {"pupils": 150, "seconds": 120, "checks": 30, "bulk": 1000}.items():
        parser.add_argument(f"--{name}", type=int, default=default, help=f"default: {default}")
    options = parser.parse_args()
    if not 0 < options.checks <= options.pupils or options.seconds < AUTOSAVE_SECONDS:
        parser.error("--checks must be between 1 and --pupils, and --seconds at least 3")
    install_baseline()
    corpus, met = read_essays(options.corpus, sys.maxsize), []
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as baseline:

        def encode(essays: list[Essay]) -> float:
            """The quicker of its two ways, an essay a call or all in one."""
            return min(baseline.submit(time_baseline, essays).result().values())

        for name in [options.setup] if options.setup else SETUPS:
            print(name, flush=True)
            with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
                setup = SETUPS[name](Path(folder), DRAFTLIGHT_WORKER_PROCESSES=CORES)
                met += measure(stack.enter_context(setup), corpus, options, encode)
                with redirect_stdout(io.StringIO()):  # the site's log, which only a failure needs
                    stack.close()
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
