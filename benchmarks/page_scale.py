"""Every GET page of a full school, against the same page on a tenth of the data.

    ./run python benchmarks/page_scale.py

The full school has 5 classes, 150 pupils, 40 assignments and 20,000 checks. A tenth of that can be taken in
more than one way, and each way flatters some pages, so a page must pass all three of `COMPARISONS`.

Each school is an SQLite file in a temporary folder. A page is opened in each by turns, through Django's test
client, and its fastest visit counts. The clock is this process's processor time, which includes SQLite's
work and leaves out other programs'. The command fails if any ratio is over 3.
"""

import argparse
import os
import shutil
import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # never a school's real data
os.environ.pop("DRAFTLIGHT_TEST_DATABASE", None)

import django

django.setup()

from django.conf import settings  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connections  # noqa: E402

from tests.scale.pages import Page, pages  # noqa: E402
from tests.scale.school import Size, build_school  # noqa: E402

MAX_RATIO = 3
FULL = Size(classes=5, pupils_a_class=30, assignments_a_class=8, checks=20_000)
COMPARISONS = {
    # Every figure is divided by ten, and half a class is a class. Tests lists of pupils and assignments.
    "all": (FULL, Size(1, 15, 4, 2_000)),
    # The same school with a tenth of the checks. Tests the pages of one piece of work.
    "checks": (FULL, Size(5, 30, 8, 2_000)),
    # Here each class has 40 assignments. The tenth has a tenth of the pupils, the work and the checks.
    "pupils": (Size(5, 30, 40, 20_000), Size(1, 15, 40, 2_000)),
}


@dataclass(frozen=True)
class Site:
    connection: Any
    pages: dict[str, Page]

    def seconds(self, name: str) -> float:
        connections["default"] = self.connection
        start = time.process_time()
        status = self.pages[name].open().status_code
        seconds = time.process_time() - start
        if status >= 400:
            sys.exit(f"{name} answered {status}.")
        return seconds


def build_sites(sizes: Iterable[Size]) -> dict[Size, Site]:
    call_command("migrate", verbosity=0)
    empty, sites = connections["default"], {}
    empty.close()
    for number, size in enumerate(sizes):
        print(f"Building {size}", file=sys.stderr)
        connection = connections["default"] = empty.copy()
        connection.settings_dict["NAME"] = shutil.copy(
            empty.settings_dict["NAME"], settings.DATA_DIR / f"school{number}.sqlite3"
        )
        sites[size] = Site(connection, pages(build_school(size)))
    return sites


def fastest(sites: dict[Size, Site], name: str, visits: int) -> dict[Size, float]:
    rounds = [{size: site.seconds(name) for size, site in sites.items()} for _ in range(visits)]
    return {size: min(times[size] for times in rounds) for size in sites}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--visits", type=int, default=7, help="of each page in each school")
    parser.add_argument("--pages", default="", help="only those with this in their name")
    options = parser.parse_args()
    settings.ALLOWED_HOSTS = ["testserver"]
    sites = build_sites(dict.fromkeys(size for pair in COMPARISONS.values() for size in pair))
    names = [name for name in sites[FULL].pages if options.pages in name]
    if not names:
        parser.error(f"no page has {options.pages!r} in its name")
    for label, (full, tenth) in COMPARISONS.items():
        print(f"{label:>6}: {full}  against  {tenth}")
    print(f"\n{'ms full / ms tenth = ratio':<56}" + "".join(f"{label:>22}" for label in COMPARISONS))
    worst = {}
    for name in names:
        times = fastest(sites, name, options.visits)
        pairs = [(times[full] * 1000, times[tenth] * 1000) for full, tenth in COMPARISONS.values()]
        worst[name] = max(full / tenth for full, tenth in pairs)
        figures = "".join(f"{f'{full:.0f} / {tenth:.0f} = {full / tenth:.2f}':>22}" for full, tenth in pairs)
        print(f"{name:<56}{figures}{'  OVER' if worst[name] > MAX_RATIO else ''}", flush=True)
    steepest = max(worst, key=worst.__getitem__)
    print(f"\n{len(names)} pages. The highest ratio is {worst[steepest]:.2f}, for {steepest}.")
    sys.exit(worst[steepest] > MAX_RATIO)


if __name__ == "__main__":
    main()
