"""What paraphrases add to the admin's charts."""

from django.db.models import Case, Exists, F, OuterRef, Q, Subquery, When
from django.db.models.functions import Abs, Coalesce

from classroom.reports.shapes import Usage, Weekly
from paraphrase.models import Attempt, AttemptResult, TeacherRating
from scoring import DIMENSIONS

OVERRULED_FROM = 1.0  # points of six; a teacher's whole number is always a little off the model's fraction


def usage() -> Usage:
    newer = TeacherRating.objects.filter(
        attempt=OuterRef("attempt"), dimension=OuterRef("dimension"), pk__gt=OuterRef("pk")
    )
    models_score = Case(*(When(dimension=one, then=_score_then(one)) for one in DIMENSIONS))
    return Usage(
        Weekly("paraphrases", "Paraphrases", "Pupils' tries, by week.", Attempt.objects.all()),
        Weekly(
            "paraphrases-overruled",
            "Paraphrase ratings overruled",
            "Of the ratings that teachers gave, those a point or more away from the model's.",
            TeacherRating.objects.filter(~Exists(newer)).alias(gap=Abs(F("score") - models_score)),
            of_interest=Q(gap__gte=OVERRULED_FROM),
        ),
    )


def _score_then(dimension: str) -> Coalesce:
    """What the model said when the teacher rated, so that rescoring does not rewrite history."""
    results = AttemptResult.objects.filter(attempt=OuterRef("attempt")).values(dimension)
    earlier = results.filter(created_at__lte=OuterRef("created_at")).order_by("-pk")
    return Coalesce(Subquery(earlier[:1]), Subquery(results.order_by("pk")[:1]))
