"""The whole school's ratings, as a model learns from them."""

from django.db.models import QuerySet

from paraphrase.models import Attempt, TeacherRating
from scoring.adapting.rated import RatedPair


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
    return [
        RatedPair(
            attempt.sentence.text,
            attempt.text,
            blind=given if pk in blind else {},
            corrected={} if pk in blind else given,
            kept_terms=tuple(attempt.kept_terms),
        )
        for pk, given in scores.items()
        if (attempt := attempts.get(pk))
    ]
