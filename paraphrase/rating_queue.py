"""The answers that a teacher is asked to rate, without sight of the pupil's name or the model's ratings."""

from collections.abc import Collection, Mapping

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from classroom import access
from classroom.errors import Refused
from jobs.results import newest
from paraphrase.attempts import add_ratings
from paraphrase.models import Attempt, AttemptResult, TeacherRating
from paraphrase.ratings import SCORES
from scoring import DIMENSIONS, NOT_WORTH_RATING, Candidate, Dimension, is_ordinary_turn, next_to_rate

CONSIDERED = 1_000  # the least sure, or the newest, which keeps a big school's page quick


def own_attempts(teacher: User) -> QuerySet[Attempt]:
    return Attempt.objects.filter(work__in=access.works(teacher))


def next_attempt(teacher: User, skipped: Collection[int] = ()) -> Attempt | None:
    # Colleagues' ratings too, or each would be asked about the same answer.
    blind = TeacherRating.objects.filter(is_blind=True).values("attempt")
    seen = list(
        Attempt.objects.filter(Q(pk__in=blind) | Q(pk__in=skipped)).values_list("sentence__text", "text")
    )
    is_rated = Exists(TeacherRating.objects.filter(attempt=OuterRef("attempt")))
    results = AttemptResult.objects.filter(~is_rated, attempt__work__in=access.works(teacher))
    order = ("-attempt",) if is_ordinary_turn(len(seen)) else ("-uncertainty", "-attempt")
    waiting = newest(results, "attempt").exclude(finding__in=NOT_WORTH_RATING).order_by(*order)
    rows = waiting.values_list("attempt", "attempt__sentence__text", "attempt__text", "uncertainty")
    chosen = next_to_rate((Candidate(*row) for row in rows[:CONSIDERED]), seen)
    return Attempt.objects.select_related("sentence").filter(pk=chosen.key).first() if chosen else None


def rate_blind(attempt: Attempt, teacher: User, scores: Mapping[Dimension, int]) -> None:
    """All four, on the paper's scale. No score is filled in beforehand, so each is the teacher's own."""
    if any(scores.get(dimension) not in SCORES for dimension in DIMENSIONS):
        raise Refused("Give all four ratings, each from 1 to 6.")
    add_ratings(attempt, teacher, {name: scores[name] for name in DIMENSIONS}, is_blind=True)


def rated_by(teacher: User) -> QuerySet[Attempt]:
    return own_attempts(teacher).filter(pk__in=_given_by(teacher).values("attempt"))


def last_rated_id(teacher: User) -> int | None:
    given = _given_by(teacher).filter(attempt__work__in=access.works(teacher))
    return given.values_list("attempt", flat=True).last()


def _given_by(teacher: User) -> QuerySet[TeacherRating]:
    return TeacherRating.objects.filter(teacher=teacher, is_blind=True)
