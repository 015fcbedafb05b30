"""The whole school's ratings, as a model learns from them."""

from django.db.models import QuerySet

from paraphrase.models import Attempt, AttemptResult, TeacherRating
from scoring import NOT_WORTH_RATING, RatedPair, rating_weights


def _counted() -> QuerySet[TeacherRating]:
    """Not those of work in the bin."""
    return TeacherRating.objects.filter(
        attempt__work__assignment__deleted_at=None, attempt__work__assignment__school_class__deleted_at=None
    )


def blind_sources() -> list[str]:
    """The source of each attempt that was rated in the queue."""
    rated = Attempt.objects.filter(pk__in=_counted().filter(is_blind=True).values("attempt"))
    return list(rated.values_list("sentence__text", flat=True))


def rated_pairs() -> list[RatedPair]:
    """The newest last. A blind rating that was changed later is still no correction: the queue chose it."""
    scores: dict[int, dict] = {}
    blind = set()
    for pk, dimension, score, is_blind in _counted().values_list("attempt", "dimension", "score", "is_blind"):
        scores.setdefault(pk, {})[dimension] = score
        if is_blind:
            blind.add(pk)
    rated = Attempt.objects.filter(pk__in=_counted().values("attempt")).select_related("sentence")
    attempts = {attempt.pk: attempt for attempt in rated}
    weight_of = _weights(blind)
    return [
        RatedPair(
            attempt.sentence.text,
            attempt.text,
            blind=given if pk in blind else {},
            corrected={} if pk in blind else given,
            kept_terms=tuple(attempt.kept_terms),
            weight=weight_of.get(pk, 1.0),
        )
        for pk, given in scores.items()
        if (attempt := attempts.get(pk))
    ]


def _weights(blind: set[int]) -> dict[int, float]:
    """By each attempt's first result, which rescoring does not change."""
    results = AttemptResult.objects.exclude(finding__in=NOT_WORTH_RATING).order_by("-id")
    uncertainty = dict(results.values_list("attempt", "uncertainty"))
    rated = [pk for pk in blind if pk in uncertainty]
    return dict(
        zip(rated, rating_weights([uncertainty[pk] for pk in rated], list(uncertainty.values())), strict=True)
    )
