"""A school at work, through HTTP on loopback: classes that press Check at once, autosaves, and memory.

    ./run python benchmarks/load.py CORPUS_DIR/essays/ellipse

`checks` takes about nine minutes and `saves` three. The pupils' browsers are threads of this process, so
they share the cores with the site. It ends with status 1 if a target is missed.
"""

import argparse
import io
import multiprocessing
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import partial
from itertools import cycle, islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import numpy as np
import psutil
from baseline import install_baseline
from relevance_speed import CORES, Essay, read_essays, time_baseline
from typists import AUTOSAVE_SECONDS, Typist, Waited

from scoring import split_sentences
from tests.setups import Setup, compose_setup, default_setup
from tests.waiting import eventually

SETUPS = {"default": default_setup, "postgresql": partial(compose_setup, durable=True)}
CLASSES, CLASS_SIZE, ESSAY_WORDS = 5, 30, 400
REREADING_SECONDS, BETWEEN_CHECKS_SECONDS, UPLOADED_BEFORE_SECONDS = 5, 20, 60
MODEL_LIBRARIES = ("numpy", "scipy", "spacy", "onnxruntime", "tokenizers", "torch", "sklearn", "gensim")
WAITING = "SELECT count(*) FROM jobs_job WHERE state IN ('queued', 'running')"


def choose_classes(corpus: list[Essay]) -> list[list[Essay]]:
    """Essays of one length, no two alike, and a prompt for each class. The last set is for pasting."""
    by_prompt = defaultdict(list)
    for text, prompt in corpus:
        ends = (sentence.end for sentence in split_sentences(text))
        if end := next((end for end in ends if len(text[:end].split()) >= ESSAY_WORDS - 10), None):
            by_prompt[prompt].append((text[:end], prompt))
    *others, largest = sorted(by_prompt.values(), key=len)[-CLASSES:]
    sets = [essays[:CLASS_SIZE] for essays in (*others, largest, largest[CLASS_SIZE:])]
    if sum(map(len, sets)) < (CLASSES + 1) * CLASS_SIZE:
        sys.exit(
            f"The corpus needs {CLASSES} prompts with {CLASS_SIZE} long essays, and one with twice that."
        )
    return sets


def percentile(times: list[float], share: int) -> float:
    return float(np.percentile(times, share, method="inverted_cdf"))


def verdict(is_met: bool, line: str) -> bool:
    print(f"  {'ok    ' if is_met else 'MISSED'} {line}", flush=True)
    return is_met


def remark(line: str) -> None:
    print(f"         {line}", flush=True)


def sleep_until(moment: float) -> None:
    time.sleep(max(0, moment - time.monotonic()))


def seat(site: Setup, essays: list[Essay], words_a_minute: int) -> list[Typist]:
    """Waits until the site is idle, with every model loaded."""
    pupils = site.pupils([prompt.text for _, prompt in essays])
    site.wait_for_workers()
    for text, _ in essays[:CORES]:
        site.arrange("try_every_method", text)
    eventually(lambda: site.rows(WAITING)[0][0] == 0, 300)
    return [
        Typist(pupil, text, words_a_minute / 60, AUTOSAVE_SECONDS * number / len(pupils))
        for number, (pupil, (text, _)) in enumerate(zip(pupils, essays, strict=True))
    ]


@contextmanager
def typing(typists: list[Typist]) -> Iterator[None]:
    start = time.monotonic()
    for typist in typists:
        typist.start()
    for typist in typists:
        typist.signed_in.wait()
    remark(f"{len(typists)} pupils signed in at once in {time.monotonic() - start:.1f} s")
    yield
    for typist in typists:
        typist.is_stopping = True
    for typist in typists:
        typist.join()


def check_at_once(typists: list[Typist], essays: list[Essay]) -> Waited:
    """What 95% wait at most."""
    pressed = [typist.press_check(text) for typist, (text, _) in zip(typists, essays, strict=True)]
    waits = [waited.result() for waited in pressed]
    return Waited(percentile([one.topic for one in waits], 95), percentile([one.hints for one in waits], 95))


def report_saves(site: Setup, typists: list[Typist]) -> list[bool]:
    drafts = dict(site.rows("SELECT work_id, text FROM essays_draft"))
    scored = set(
        site.rows("SELECT work_id, text FROM essays_submission s JOIN essays_result ON submission_id = s.id")
    )
    lost = sum(drafts.get(one.pupil.work_id, "") != one.saved for one in typists) + sum(
        (one.pupil.work_id, text) not in scored for one in typists for text in one.checked
    )
    errors = Counter(error for one in typists for error in one.errors)
    starts, times = zip(*(save for one in typists for save in one.saves), strict=True)
    median, slow = percentile(times, 50), percentile(times, 95)
    return [
        verdict(
            not errors and not lost,
            f"{len(times)} autosaves in {max(starts) - min(starts):.0f} s: "
            f"{errors.total()} errors, {lost} texts lost {errors.most_common(3) or ''}",
        ),
        verdict(slow < 0.5, f"an autosave: median {median:.3f} s, 95% {slow:.3f} s (under 0.5)"),
    ]


def report_memory(site: Setup) -> list[bool]:
    def megabytes(processes: list) -> float:
        return sum(process.memory_full_info().pss for process in processes) / 1e6

    web, workers = site.processes("gunicorn"), site.processes("celery")
    paths = {one.path for process in web for one in process.memory_maps()}
    loaded = [name for name in MODEL_LIBRARIES if any(f"/site-packages/{name}/" in path for path in paths)]
    whole = megabytes(
        [*site.processes(), *(psutil.Process(part.process.pid) for part in site.parts.values())]
    )
    shares = f"workers {megabytes(workers):.0f}, web {megabytes(web):.0f}"
    return [
        verdict(whole <= 2500, f"the site's memory (PSS): {whole:.0f} MB (at most 2500); {shares}"),
        verdict(not loaded, f"model libraries in a web process: {', '.join(loaded) or 'none'}"),
    ]


def measure_checks(
    site: Setup, corpus: list[Essay], options: argparse.Namespace, encode: Callable[[list[Essay]], float]
) -> list[bool]:
    """Five classes type from an empty page, and go on after their check. Four press Check in turn."""
    *written, pasted = sets = choose_classes(corpus)
    used = {prompt for essays in sets for _, prompt in essays}
    others = cycle(text for text, prompt in corpus if prompt not in used)
    hasty, careful, beside_upload, _, _ = written
    typed = [
        (text if essays is careful else f"{text}\n{next(others)}", prompt)
        for essays in written
        for text, prompt in essays
    ]
    typists = seat(site, typed, options.words_a_minute)
    uploader, *_ = site.pupils([pasted[0][1].text])
    classes = [typists[at : at + CLASS_SIZE] for at in range(0, len(typists), CLASS_SIZE)]
    baselines = [encode(essays) for essays in (hasty, careful, pasted)]
    remark(f"sentence-transformers on idle cores: {', '.join(f'{one:.2f}' for one in baselines)} s")

    with typing(typists):
        longest = max(len(text.split()) for essays in written for text, _ in essays)
        first = time.monotonic() + 60 * longest / options.words_a_minute
        second, paste, upload = (first + turn * BETWEEN_CHECKS_SECONDS for turn in (1, 2, 3.5))
        last = upload + UPLOADED_BEFORE_SECONDS
        endings = (first, second - REREADING_SECONDS, last, first, last)
        for its_typists, essays, moment in zip(classes, written, endings, strict=True):
            for typist, (text, _) in zip(its_typists, essays, strict=True):
                typist.finish_at(moment, text)
        waits = []
        for moment, turn, essays in ((first, 0, hasty), (second, 1, careful), (paste, 4, pasted)):
            sleep_until(moment)
            waits.append(check_at_once(classes[turn], essays))
        sleep_until(upload)
        site.arrange("queue_bulk", [(uploader.work_id, text) for text in islice(others, options.bulk)])
        sleep_until(last)
        with_bulk = check_at_once(classes[2], beside_upload)
        unscored = site.rows(f"{WAITING} AND kind = 'essays.score_submission'")[0][0]

    def within(share: float, seconds: float, baseline: float, line: str) -> bool:
        ratio = f"{seconds / baseline:.2f} of sentence-transformers (at most {share})"
        return verdict(seconds <= share * baseline, f"{line} in {seconds:.2f} s: {ratio}")

    remark(
        f"topic alone: {waits[0].topic:.2f} and {waits[1].topic:.2f} s; hints, cold: {waits[2].hints:.2f} s"
    )
    return [
        within(0.5, waits[0].hints, baselines[0], "Check with the last keystroke, topic and hints"),
        within(0.5, waits[1].hints, baselines[1], f"Check {REREADING_SECONDS} s after it, topic and hints"),
        within(3.5, waits[2].topic, baselines[2], "pasted in cold, topic"),
        verdict(
            with_bulk.hints <= waits[0].hints + 1 and 0 < unscored < options.bulk,
            f"with the last keystroke, beside {options.bulk} uploads ({unscored} still to do): "
            f"{with_bulk.hints:.2f} s (at most 1 s longer)",
        ),
        *report_saves(site, typists),
        *report_memory(site),
    ]


def measure_saves(site: Setup, corpus: list[Essay], options: argparse.Namespace) -> list[bool]:
    """Each has half an essay already, which no worker has read, so the workers are never idle."""
    long_enough = [(text, prompt) for text, prompt in corpus if len(text.split()) >= ESSAY_WORDS]
    typists = seat(site, list(islice(cycle(long_enough), options.pupils)), options.words_a_minute)
    with typing(typists):
        for typist in typists:
            typist.begins_at = time.monotonic() - 60 * (ESSAY_WORDS / 2) / options.words_a_minute
        time.sleep(options.seconds)
    return report_saves(site, typists)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path, help="a folder with essays.jsonl and prompts.csv")
    parser.add_argument("--setup", choices=SETUPS, help="default: both")
    parser.add_argument("--only", choices=("checks", "saves"), help="default: both")
    for name, default, meaning in (
        ("words-a-minute", 80, "of typing; several times a pupil's, which keeps the run short"),
        ("bulk", 1000, "uploaded essays, in `checks`"),
        ("pupils", 400, "in `saves`"),
        ("seconds", 90, "of `saves`"),
    ):
        parser.add_argument(f"--{name}", type=int, default=default, help=f"{meaning} (default: {default})")
    options = parser.parse_args()
    if min(options.words_a_minute, options.pupils) < 1 or options.seconds < 2 * AUTOSAVE_SECONDS:
        parser.error("--words-a-minute and --pupils must be at least 1, and --seconds at least 6")
    install_baseline()
    corpus, met = read_essays(options.corpus, sys.maxsize), []
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as baseline:

        def encode(essays: list[Essay]) -> float:
            """The quicker of its two ways, an essay a call or all in one."""
            return min(baseline.submit(time_baseline, essays).result().values())

        parts = {"checks": partial(measure_checks, encode=encode), "saves": measure_saves}
        settings = {"DRAFTLIGHT_WORKER_PROCESSES": CORES, "DRAFTLIGHT_PRELOAD_MODELS": "true"}
        for name in [options.setup] if options.setup else SETUPS:
            for part in [options.only] if options.only else parts:
                print(f"{name}, {part}", flush=True)
                with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
                    site = stack.enter_context(SETUPS[name](Path(folder), **settings))
                    met += parts[part](site, corpus, options)
                    with redirect_stdout(io.StringIO()):  # the site's log, which only a failure needs
                        stack.close()
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
