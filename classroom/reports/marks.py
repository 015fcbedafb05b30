"""What the teacher's own marks say about a class."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from statistics import fmean
from typing import Any
from zlib import crc32

from django.db.models import QuerySet
from django.utils import timezone

from classroom.models import Work
from classroom.reports.shapes import Bar, Chart, Entry, tally
from classroom.scales import Scale, as_number

BANDS = 5
CHARTED_ASSIGNMENTS = 10
CHARTED_CRITERIA = 12
NEEDS_HELP_BELOW = 0.5

scale_of = lru_cache(256)(Scale.parse)


@dataclass(frozen=True)
class Marked:
    work_id: int
    assignment_id: int
    title: str
    opens_at: datetime
    scale_text: str
    mark: str
    levels: list[dict[str, Any]]

    @property
    def scale(self) -> Scale:
        return scale_of(self.scale_text)

    @property
    def share(self) -> float | None:
        return share_of(self.scale_text, self.mark, self.levels)

    @property
    def entry(self) -> Entry:
        return Entry(self.work_id, self.scale.show(self.mark) or "Marked by the rubric")


def share_of(scale: str, mark: str, levels: Sequence[dict[str, Any]] = ()) -> float | None:
    """From 0 to 1: of the top mark, or else of the rubric's points. A grade alone has no such measure."""
    if (share := scale_of(scale).share(mark)) is not None:
        return float(share)
    most = sum(one["most"] or 0 for one in levels)
    if not most:
        return None
    total = as_number(mark) if not scale else None  # she may have overruled the sum
    return min(float(sum(one["points"] or 0 for one in levels) if total is None else total) / most, 1)


def typical(scale: str, marks: Iterable[str]) -> str:
    """The mean of numbers, or the middle one of grades."""
    given, grades = list(filter(None, marks)), scale_of(scale).grades
    if ranked := sorted((one for one in given if one in grades), key=grades.index):
        return ranked[len(ranked) // 2]
    numbers = [number for one in given if (number := as_number(one)) is not None]
    return f"{round(sum(numbers, Decimal(0)) / len(numbers), 1).normalize():f}" if numbers else ""


def mark_charts(works: QuerySet[Work]) -> list[Chart]:
    rows = works.exclude(mark="", levels=[]).order_by("assignment__opens_at", "assignment_id")
    columns = (
        "assignment",
        "assignment__item__title",
        "assignment__opens_at",
        "assignment__scale",
        "mark",
        "levels",
    )
    marked = [Marked(*row) for row in rows.values_list("pk", *columns)]
    return [_spread(marked), _grades(marked), _criteria(marked), _over_time(marked)]


def _spread(marked: list[Marked]) -> Chart:
    shares = {
        one.work_id: share for one in marked if not one.scale.grades and (share := one.share) is not None
    }
    entries = defaultdict(list)
    for one in marked:
        if one.work_id in shares:
            entries[str(min(int(shares[one.work_id] * BANDS + 1e-9), BANDS - 1))].append(one.entry)
    step = 100 // BANDS
    bands = {
        str(band): (f"{band * step} to {100 if band == BANDS - 1 else (band + 1) * step - 1}%", "good")
        for band in reversed(range(BANDS))
    }
    mean = f"The average is {fmean(shares.values()):.0%} of the top mark." if shares else ""
    return Chart("marks", "Your marks", f"Released or not. {mean}", tally(bands, entries), "")


def _grades(marked: list[Marked]) -> Chart:
    """Also marks that were given with no scale."""
    graded = [one for one in marked if one.mark and (one.scale.grades or one.share is None)]
    free = [mark for mark, _ in Counter(one.mark for one in graded).most_common(CHARTED_CRITERIA)]
    free.sort(key=lambda mark: -(as_number(mark) or 0))
    names = dict.fromkeys([*(grade for one in graded for grade in one.scale.grades), *free])
    entries = defaultdict(list)
    for one in graded:
        entries[_key(one.mark)].append(one.entry)
    title = "Your grades" if any(one.scale.grades for one in graded) else "Your marks, as you gave them"
    return Chart(
        "grades",
        title,
        "Released or not.",
        tally({_key(name): (name, "good") for name in names}, entries),
        "",
    )


def _criteria(marked: list[Marked]) -> Chart:
    judged = defaultdict(list)
    for one in reversed(marked):
        for level in one.levels:
            judged[level["criterion"]].append((one.work_id, level))
    bars = []
    for name, levels in list(judged.items())[:CHARTED_CRITERIA]:
        entries = [Entry(pk, level["level"], level["share"] <= NEEDS_HELP_BELOW) for pk, level in levels]
        mean, commonest = (
            fmean(level["share"] for _, level in levels),
            Counter(one.note for one in entries).most_common(1),
        )
        tone = "good" if mean > NEEDS_HELP_BELOW else "attention"
        bars.append(
            Bar(_key(name), name, mean, f"{mean:.0%}", entries, tone, f"Most often: {commonest[0][0]}")
        )
    return Chart(
        "criteria",
        "By criterion",
        "The average of the levels that you chose, as a share of the best.",
        bars,
        "",
    )


def _over_time(marked: list[Marked]) -> Chart:
    by_assignment = defaultdict(list)
    for one in marked:
        if one.share is not None:
            by_assignment[one.assignment_id].append(one)
    bars = []
    for pk, works in list(by_assignment.items())[-CHARTED_ASSIGNMENTS:]:
        mean, day = fmean(one.share or 0 for one in works), timezone.localdate(works[0].opens_at)
        detail = f"{day.day} {day:%b}, {len(works)} marked"
        bars.append(
            Bar(str(pk), works[0].title, mean, f"{mean:.0%}", [one.entry for one in works], detail=detail)
        )
    explanation = "Each assignment's average, oldest first. Tasks differ in how hard they are."
    return Chart("over-time", "Marks over time", explanation, bars if len(bars) > 1 else [], "")


def _key(label: str) -> str:
    return f"{crc32(label.encode()):x}"
