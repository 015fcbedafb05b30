"""Charts of use, and of how often teachers overrule the models. Each is one query."""

from collections.abc import Mapping
from datetime import datetime, time, timedelta
from typing import Any

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Abs, Coalesce
from django.utils import timezone

from classroom.models import Work
from classroom.reports.shapes import Bar, Chart
from essays.models import Correction, Submission
from paraphrase.models import Attempt, AttemptResult, TeacherRating
from scoring import DIMENSIONS

WEEKS = 8
OVERRULED_FROM = 1.0  # points of six; a teacher's whole number is always a little off the model's fraction

Counts = Mapping[int, tuple[int, int]]  # by weeks ago: all rows, and those of interest


def charts() -> list[Chart]:
    """The newest week first."""
    return [
        _volume("essays", "Essays", "Checks and hand-ins, by week.", Submission.objects.all()),
        _volume("paraphrases", "Paraphrases", "Pupils' tries, by week.", Attempt.objects.all()),
        _rate(
            "essays-overruled",
            "Essay feedback overruled",
            "Of the essays that teachers read, those where they dismissed or added a highlight.",
            _overruled_essays(),
        ),
        _rate(
            "paraphrases-overruled",
            "Paraphrase ratings overruled",
            "Of the ratings that teachers gave, those a point or more away from the model's.",
            _overruled_ratings(),
        ),
    ]


def _overruled_essays() -> Counts:
    works = Work.objects.alias(
        is_corrected=Exists(Correction.objects.filter(submission__work=OuterRef("pk"))),
        is_essay=Exists(Submission.objects.filter(work=OuterRef("pk"))),
        read_at=Coalesce("marked_at", "handed_in_at", "active_at"),
    )
    read = works.filter(Q(marked_at__isnull=False, is_essay=True) | Q(is_corrected=True))
    return _by_week(read, "read_at", Q(is_corrected=True))


def _overruled_ratings() -> Counts:
    result = AttemptResult.objects.filter(attempt=OuterRef("attempt")).order_by("-pk")
    models_score = Case(*(When(dimension=one, then=Subquery(result.values(one)[:1])) for one in DIMENSIONS))
    newer = TeacherRating.objects.filter(
        attempt=OuterRef("attempt"), dimension=OuterRef("dimension"), pk__gt=OuterRef("pk")
    )
    ratings = TeacherRating.objects.filter(~Exists(newer)).alias(gap=Abs(F("score") - models_score))
    return _by_week(ratings, "created_at", Q(gap__gte=OVERRULED_FROM))


def _mondays() -> list[datetime]:
    today = timezone.localdate()
    days = (today - timedelta(days=today.weekday(), weeks=ago) for ago in range(WEEKS))
    return [timezone.make_aware(datetime.combine(day, time.min)) for day in days]


def _by_week(rows: QuerySet[Any], moment: str, of_interest: Q | None = None) -> Counts:
    """With CASE, since SQLite would call Python for each row to truncate a time."""
    since = [Q(**{f"{moment}__gte": monday}) for monday in _mondays()]
    weeks_ago = Case(*(When(condition, then=Value(ago)) for ago, condition in enumerate(since)))
    weeks = rows.filter(since[-1]).annotate(ago=weeks_ago).order_by().values_list("ago")
    counted = weeks.annotate(total=Count("pk"), some=Count("pk", filter=of_interest))
    return {ago: (total, some) for ago, total, some in counted}


def _weeks(counts: Counts) -> list[tuple[str, int, int]]:
    """Back to the first that has anything."""
    labels = ["This week", *(f"From {monday.day} {monday:%b}" for monday in _mondays()[1:])]
    return [(labels[ago], *counts.get(ago, (0, 0))) for ago in range(max(counts, default=-1) + 1)]


def _volume(key: str, title: str, explanation: str, rows: QuerySet[Any]) -> Chart:
    weeks = _weeks(_by_week(rows, "created_at"))
    most = max((total for _, total, _ in weeks), default=1)
    bars = [Bar(label, label, total / most, f"{total:,}", ()) for label, total, _ in weeks]
    return Chart(key, title, explanation, bars, f"None in the last {WEEKS} weeks.")


def _rate(key: str, title: str, explanation: str, counts: Counts) -> Chart:
    bars = [
        Bar(label, label, some / (total or 1), f"{some:,} of {total:,}", (), "attention")
        for label, total, some in _weeks(counts)
    ]
    return Chart(key, title, explanation, bars, f"Teachers have looked at none in the last {WEEKS} weeks.")
