from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from accounts.roles import UserRequest, teacher_only
from classroom import access
from classroom.views.marking import back_to_marking
from jobs.queue import jobs_for, retry
from paraphrase import attempts
from paraphrase.background import RATE_ATTEMPT
from paraphrase.models import Attempt
from paraphrase.ratings import as_skill


@teacher_only
@require_POST
def correct_rating(request: UserRequest, attempt_id: int) -> HttpResponse:
    """The page's scales all run from worst to best, as the pupil's do."""
    attempt = get_object_or_404(Attempt, work__in=access.works(request.user), pk=attempt_id)
    dimension, skill = request.POST.get("dimension", ""), request.POST.get("skill", "")
    if "retry" in request.POST:
        retry(jobs_for(RATE_ATTEMPT.name, attempt.pk))
    else:
        score = round(as_skill(dimension, int(skill))) if skill.isdecimal() else 0
        attempts.rate(attempt, request.user, dimension, score)
    return back_to_marking(request, attempt.work)
