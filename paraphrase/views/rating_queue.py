from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.roles import UserRequest, teacher_only
from paraphrase import rating_queue
from paraphrase.models import Attempt
from paraphrase.ratings import NAMES, SCORES, as_skill
from scoring import DIMENSIONS

SKIPPED = "skipped_answers"  # in the session, so they come back another day
MOST_SKIPPED = 200
# What 1 and 6 mean. Every scale runs from worst to best, as the pupil's do.
ENDS = {
    "semantic": ("Unrelated", "Whole and true"),
    "lexical": ("All copied", "All their own"),
    "syntactic": ("The same", "Built anew"),
    "quality": ("A copy, or unrelated", "Excellent"),
}


@teacher_only
def next_answer(request: UserRequest) -> HttpResponse:
    return _page(request, rating_queue.next_attempt(request.user, request.session.get(SKIPPED, [])), {})


@teacher_only
def answer(request: UserRequest, attempt_id: int) -> HttpResponse:
    """Saves or skips an answer, or shows it again to be changed."""
    attempt = get_object_or_404(rating_queue.own_attempts(request.user), pk=attempt_id)
    if request.method != "POST":
        given = attempt.teacher_ratings.filter(teacher=request.user).values_list("dimension", "score")
        return _page(request, attempt, {name: as_skill(name, score) for name, score in given})
    if "skip" in request.POST:
        request.session[SKIPPED] = [*request.session.get(SKIPPED, []), attempt.pk][-MOST_SKIPPED:]
    else:
        skills = {str(skill): skill for skill in SCORES}
        scores = {name: round(as_skill(name, skills.get(request.POST.get(name, ""), 0))) for name in NAMES}
        rating_queue.rate_blind(attempt, request.user, scores)
    return redirect("rating_queue")


def _page(request: UserRequest, attempt: Attempt | None, given: dict[str, float]) -> HttpResponse:
    context = {
        "attempt": attempt,
        "scales": [(name, NAMES[name], *ENDS[name], given.get(name)) for name in DIMENSIONS],
        "scores": SCORES,
        "is_change": bool(given),
        "rated": rating_queue.rated_by(request.user).count(),
        "last_id": rating_queue.last_rated_id(request.user),
    }
    return render(request, "paraphrase/rating_queue.html", context)
