"""Pupils work over HTTP while the site's processes and servers are killed and frozen at random.

    ./run python benchmarks/chaos.py [--faults 500] [--seed 1] [--setup default]

It starts each set-up itself, and touches no other process. Faults come in storms, in which they overlap; the
next storm begins once a pupil has had feedback again. A lease and the browser's waits are a third of the real
ones, so that more freezes outlast them. The seed fixes the faults that are drawn and what pupils do, but not
the instant at which the two meet. It ends with status 1 if anything is lost, doubled, refused or stuck.
"""

import argparse
import io
import re
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack, redirect_stdout
from functools import partial
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.chaos.faults import Faults
from tests.chaos.ledger import Ledger, audit
from tests.chaos.pupils import PersistentPupil
from tests.setups import Setup, compose_setup, default_setup

SETUPS = {"default": default_setup, "postgresql": partial(compose_setup, durable=True)}
SETTINGS = {"DRAFTLIGHT_WORKER_PROCESSES": 2, "DRAFTLIGHT_LEASE_SECONDS": 5, "DRAFTLIGHT_SWEEP_SECONDS": 1}
FAULTS_A_STORM, GAP_SECONDS = 10, (0, 0.6)
CALM_SECONDS = (2, 30)
FAULTS_A_TASK = 5  # few enough that no pupil runs out of tasks
SETTLING_SECONDS = 300  # after the last fault; a job that has not ended by then is stuck
UNFINISHED = "SELECT kind, target_id, state FROM jobs_job WHERE state IN ('queued', 'running')"
FAILED = "SELECT kind, error FROM jobs_job WHERE state = 'failed'"


def await_feedback(ledger: Ledger, seconds: float) -> bool:
    before, deadline = len(ledger.shown), time.monotonic() + seconds
    while len(ledger.shown) == before and time.monotonic() < deadline:
        time.sleep(0.1)
    return len(ledger.shown) > before


def cause_faults(faults: Faults, count: int, ledger: Ledger, chance: Random) -> None:
    try:
        for number in range(1, count + 1):
            while not faults.strike():
                time.sleep(0.05)
            time.sleep(chance.uniform(*GAP_SECONDS))
            if number % FAULTS_A_STORM == 0:
                time.sleep(CALM_SECONDS[0])
                await_feedback(ledger, CALM_SECONDS[1])
                print(f"  {number} faults: {listed(ledger.counts())}", file=sys.stderr, flush=True)
    finally:
        faults.wait_until_over()


def settle(site: Setup) -> list[str]:
    """The jobs that do not end."""
    deadline = time.monotonic() + SETTLING_SECONDS
    while (left := site.rows(UNFINISHED)) and time.monotonic() < deadline:
        time.sleep(0.5)
    return list(map(str, left))


def run_lesson(site: Setup, options: argparse.Namespace, count: int, seed: str) -> tuple[Ledger, Faults]:
    ledger, bell, faults = Ledger(), threading.Event(), Faults(site, Random(f"{seed} faults"))
    rows = site.arrange("seed_lesson", {"pupils": options.pupils, "tasks": count // FAULTS_A_TASK + 20})
    pupils = [
        PersistentPupil(site.url, *row, ledger, Random(f"{seed} pupil {number}"), bell).sign_in()
        for number, row in enumerate(rows)
    ]
    site.wait_for_workers()
    threads = [threading.Thread(target=pupil.work, daemon=True) for pupil in pupils]
    for thread in threads:
        thread.start()
    await_feedback(ledger, SETTLING_SECONDS)
    began = time.monotonic()
    cause_faults(faults, count, ledger, Random(f"{seed} gaps"))
    print(f"  the faults took {time.monotonic() - began:.0f} s", flush=True)
    bell.set()
    deadline = time.monotonic() + SETTLING_SECONDS
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))
    ledger.refusals += ["no answer after the faults had ended" for thread in threads if thread.is_alive()]
    return ledger, faults


def report(site: Setup, ledger: Ledger, faults: Faults) -> bool:
    stuck, failed = settle(site), site.rows(FAILED)
    [(taken_up,)] = site.rows("SELECT count(*) FROM jobs_job WHERE attempts > 1")
    if failed:
        site.arrange("retry_failed", None)
        stuck += settle(site)
    found = audit(ledger, site.rows)
    problems = {
        "lost": found.lost,
        "doubled": found.doubled,
        "refused": ledger.refusals,
        "deadlocked": re.findall("DeadlockDetected", site.output),
        "stuck": stuck,
        "without feedback": found.without_feedback,
        "failed again after Retry": site.rows(FAILED),
        "damaged": []
        if site.postgres
        else [one for one in site.rows("PRAGMA integrity_check") if one != ("ok",)],
    }
    landed = {" ".join(fault): number for fault, number in sorted(faults.landed.items())}
    print(f"  faults that landed: {faults.landed.total()} ({listed(landed)})")
    print(f"  acknowledged: {listed(ledger.counts())}")
    print(f"  requests sent again: {len(ledger.repeats)}; jobs that took a second attempt: {taken_up}")
    print(f"  checks that a pupil saw fail, and sent again: {len(ledger.failures_shown)}")
    print(f"  jobs shown as failed at the end, then retried: {len(failed)}", *Counter(failed).items())
    for name, cases in problems.items():
        print(f"  {name}: {len(cases)}", *cases[:5], sep="\n    ")
    return not any(problems.values()) and all(ledger.counts().values())


def listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{number:,} {name}" for name, number in counts.items())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--faults", type=int, default=500, help="in all, shared between the set-ups")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pupils", type=int, default=12)
    parser.add_argument("--setup", choices=SETUPS, action="append", help="both, unless one is named")
    parser.add_argument("--log", type=Path, help="a file to add the sites' output to")
    options = parser.parse_args()
    names, passed = options.setup or list(SETUPS), []
    for number, name in enumerate(names):
        count, began = len(range(number, options.faults, len(names))), time.monotonic()
        print(f"{name}, seed {options.seed}", flush=True)
        with tempfile.TemporaryDirectory(prefix="draftlight-chaos-") as folder, ExitStack() as running:
            site = running.enter_context(SETUPS[name](Path(folder), **SETTINGS))
            passed.append(report(site, *run_lesson(site, options, count, f"{options.seed} {name}")))
            with options.log.open("a") if options.log else io.StringIO() as log, redirect_stdout(log):
                running.close()
        print(f"  {'passed' if passed[-1] else 'FAILED'}, in {time.monotonic() - began:.0f} s", flush=True)
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
