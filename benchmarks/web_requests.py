"""What a pupil's requests cost the web processes, through gunicorn, and what a flood of versions does.

    ./run python benchmarks/web_requests.py

The texts are made up. Processor time is the server's alone; waiting times also depend on what else runs.
"""

import argparse
import io
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import partial
from pathlib import Path
from statistics import quantiles

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.pupils import Pupil
from tests.setups import Setup, compose_setup, default_setup
from tests.texts import FOCUSED_ESSAY, PROMPT

SETUPS = {"default": default_setup, "postgresql": partial(compose_setup, durable=True)}
AUTOSAVE_SECONDS = 3
ESSAY = " ".join((FOCUSED_ESSAY.split() * 20)[:400]) + "."
CHECKS = 30
FLOOD_SAVES, FLOOD_WORDS = 30, 71_000  # of seven characters: just under the longest draft


@contextmanager
def costed(site: Setup, what: str, count: int) -> Iterator[None]:
    web = site.processes("gunicorn")
    before = sum(sum(process.cpu_times()[:2]) for process in web)
    yield
    used = sum(sum(process.cpu_times()[:2]) for process in web) - before
    print(f"{what}: {1000 * used / count:.1f} ms of processor time each", flush=True)


def together(step: Callable, items: list) -> list:
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(step, items))


def write(pupils: list[Pupil], rounds: int) -> str:
    """Each saves every three seconds. A save is timed from when it was due."""
    start = time.monotonic()

    def keep_saving(at: int) -> list[float]:
        times = []
        for turn in range(rounds):
            due = start + AUTOSAVE_SECONDS * (turn + at / len(pupils))
            time.sleep(max(0, due - time.monotonic()))
            pupils[at].send("save", f"{ESSAY} And {pupils[at].sequence} more")
            times.append(time.monotonic() - due)
        return times

    shares = quantiles([one for own in together(keep_saving, list(range(len(pupils)))) for one in own], n=100)
    return f"median {shares[49]:.3f} s, 95% {shares[94]:.3f} s"


def check(pupil: Pupil) -> str:
    feedback_url = pupil.send("check", f"{ESSAY} I have read this {pupil.sequence} times.")
    assert pupil.wait_for_hints(feedback_url) == "done"
    return feedback_url


def flood(pupil: Pupil) -> float:
    start = time.monotonic()
    for turn in range(FLOOD_SAVES):
        text, *deleted = (f"w{turn:03}x{at} " * FLOOD_WORDS for at in range(6))
        edit = {"text": text, "base_revision": pupil.revision, "deleted_texts": deleted}
        pupil.revision = pupil.call(f"/essays/work/{pupil.work_id}/save/", edit)["revision"]
    return time.monotonic() - start


def measure(site: Setup, options: argparse.Namespace) -> None:
    flooder, *pupils = site.pupils([PROMPT] * (options.pupils + 1))
    site.wait_for_workers()
    for pupil in (flooder, *pupils):
        pupil.sign_in().send("save", ESSAY)
    with costed(site, f"an autosave, with {len(pupils)} pupils writing", options.rounds * len(pupils)):
        print(f"autosaves: {write(pupils, options.rounds)}")
    together(check, pupils[:CHECKS])
    with costed(site, f"a check with its feedback and hints, {CHECKS} at once", CHECKS):
        feedback_url, *_ = together(check, pupils[:CHECKS])
    with costed(site, "asking for finished feedback", 200):
        for _ in range(200):
            pupils[0].call(feedback_url)
    with ThreadPoolExecutor() as pool:
        flooding = pool.submit(flood, flooder)
        print(f"autosaves beside a flood of versions: {write(pupils, 3)}")
    stored = site.rows("SELECT sum(length(text)) FROM essays_draftversion")[0][0]
    print(f"{FLOOD_SAVES} huge saves took {flooding.result():.1f} s; all versions hold {stored / 1e6:.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--setup", choices=SETUPS, default="default")
    parser.add_argument("--pupils", type=int, default=400, help="default: 400")
    parser.add_argument("--rounds", type=int, default=5, help="of autosaves; default: 5")
    options = parser.parse_args()
    if options.pupils < CHECKS or options.rounds < 1:
        parser.error(f"--pupils must be at least {CHECKS}, and --rounds at least 1")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        setup = SETUPS[options.setup](Path(folder), DRAFTLIGHT_WORKER_PROCESSES=1)
        measure(stack.enter_context(setup), options)
        with redirect_stdout(io.StringIO()):  # the site's log, which only a failure needs
            stack.close()


if __name__ == "__main__":
    main()
