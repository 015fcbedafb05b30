"""Charts of use, and of how often teachers overrule the models. Each is one query."""

from collections.abc import Mapping
from datetime import datetime, time, timedelta

from django.db.models import Case, Count, Q, Value, When
from django.utils import timezone

from classroom.kinds import KINDS
from classroom.reports.shapes import Bar, Chart, Weekly

WEEKS = 8

Counts = Mapping[int, tuple[int, int]]  # by weeks ago: all rows, and those of interest


def charts() -> list[Chart]:
    """The newest week first."""
    usages = [kind.usage() for kind in KINDS.values()]
    return [*(_volume(usage.volume) for usage in usages), *(_rate(usage.overruled) for usage in usages)]


def _mondays() -> list[datetime]:
    today = timezone.localdate()
    days = (today - timedelta(days=today.weekday(), weeks=ago) for ago in range(WEEKS))
    return [timezone.make_aware(datetime.combine(day, time.min)) for day in days]


def _by_week(weekly: Weekly) -> Counts:
    """With CASE, since SQLite would call Python for each row to truncate a time."""
    since = [Q(**{f"{weekly.moment}__gte": monday}) for monday in _mondays()]
    weeks_ago = Case(*(When(condition, then=Value(ago)) for ago, condition in enumerate(since)))
    weeks = weekly.rows.filter(since[-1]).annotate(ago=weeks_ago).order_by().values_list("ago")
    counted = weeks.annotate(total=Count("pk"), some=Count("pk", filter=weekly.of_interest))
    return {ago: (total, some) for ago, total, some in counted}


def _weeks(counts: Counts) -> list[tuple[str, int, int]]:
    """Back to the first that has anything."""
    labels = ["This week", *(f"From {monday.day} {monday:%b}" for monday in _mondays()[1:])]
    return [(labels[ago], *counts.get(ago, (0, 0))) for ago in range(max(counts, default=-1) + 1)]


def _volume(weekly: Weekly) -> Chart:
    weeks = _weeks(_by_week(weekly))
    most = max((total for _, total, _ in weeks), default=1)
    bars = [Bar(label, label, total / most, f"{total:,}", ()) for label, total, _ in weeks]
    return Chart(weekly.key, weekly.title, weekly.explanation, bars, f"None in the last {WEEKS} weeks.")


def _rate(weekly: Weekly) -> Chart:
    bars = [
        Bar(label, label, some / (total or 1), f"{some:,} of {total:,}", (), "attention")
        for label, total, some in _weeks(_by_week(weekly))
    ]
    return Chart(
        weekly.key,
        weekly.title,
        weekly.explanation,
        bars,
        f"Teachers have looked at none in the last {WEEKS} weeks.",
    )
