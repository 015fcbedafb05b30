"""How long a pupil waits for a check while classmates flood the queue.

    ./run python benchmarks/floods.py

The texts are made up, and each is new, so every check is cold. It ends with status 1 if a flood adds over a
second to the median wait.
"""

import io
import sys
import tempfile
import time
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from random import Random
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from scoring import MAX_ESSAY_CHARS, MAX_PARAPHRASE_CHARS
from tests.pupils import Pupil
from tests.setups import Setup, default_setup
from tests.texts import DRIFTING_ESSAY, GOOD_PARAPHRASE

CHECKS, CHECKED_CHARS, UPLOADED_CHARS = 7, 1_200, 2_500
WORDS = f"{DRIFTING_ESSAY} {GOOD_PARAPHRASE}".lower().replace(".", "").split()
UNFINISHED = "FROM jobs_job WHERE state IN ('queued', 'running')"

_chance = Random(1)


def made_up(chars: int) -> str:
    sentences = (" ".join(_chance.choices(WORDS, k=14)).capitalize() + ". " for _ in range(chars // 40))
    return "".join(sentences)[:chars]


def wait_for_check(pupil: Pupil) -> float:
    start = time.monotonic()
    if (state := pupil.wait_for_hints(pupil.send("check", made_up(CHECKED_CHARS)))) != "done":
        sys.exit(f"A check ended as {state}.")
    return time.monotonic() - start


def measure(site: Setup) -> bool:
    rows = site.arrange("seed_lesson", {"pupils": 3, "tasks": 1})
    pupil, *others = (Pupil(site.url, name, pk, tasks[0][0]).sign_in() for name, pk, tasks in rows)
    practice, (sentence, *_) = rows[1][2][1]
    site.wait_for_workers()

    def send_tries() -> None:
        for _ in range(60):
            answer = {"text": made_up(MAX_PARAPHRASE_CHARS), "base_revision": 0}
            others[0].call(f"/paraphrase/work/{practice}/{sentence}/try/", answer)

    def send_long_checks() -> None:
        for other in others * 3:
            other.send("check", made_up(MAX_ESSAY_CHARS))

    def upload() -> None:
        site.arrange("queue_bulk", [(others[0].work_id, made_up(UPLOADED_CHARS)) for _ in range(1_000)])

    floods = {
        "nothing": lambda: None,
        "60 long tries from one pupil": send_tries,
        "two pupils checking 100,000 characters again and again": send_long_checks,
        "1,000 uploaded essays": upload,
    }
    medians = []
    for name, flood in floods.items():
        flood()
        waits = [wait_for_check(pupil) for _ in range(CHECKS)]
        left = len(site.rows(f"DELETE {UNFINISHED} RETURNING id"))
        print(f"beside {name}: median {median(waits):.2f} s, longest {max(waits):.2f} s; {left} jobs left")
        medians.append(median(waits))
        time.sleep(3)  # for a paraphrase that was being rated
    return max(medians) <= medians[0] + 1


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        settings = {"DRAFTLIGHT_WORKER_PROCESSES": 2, "DRAFTLIGHT_PRELOAD_MODELS": "true"}
        is_met = measure(stack.enter_context(default_setup(Path(folder), **settings)))
        with redirect_stdout(io.StringIO()):  # the site's log, which only a failure needs
            stack.close()
    sys.exit(0 if is_met else 1)


if __name__ == "__main__":
    main()
