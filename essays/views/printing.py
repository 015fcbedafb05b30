from django.http import HttpResponse
from django.shortcuts import render

from accounts.roles import UserRequest, teacher_only
from classroom import access
from essays.views.lookups import get_submission


@teacher_only
def print_essay(request: UserRequest, submission_id: int) -> HttpResponse:
    """With the teacher's marking alone, and nothing of the models'."""
    submission = get_submission(request, submission_id)
    work = submission.work
    comments = list(access.comments(request.user, work))
    judged = work.marks.filter(hand_in__anchor=str(submission.pk)).last()
    is_newest = not work.submissions.filter(pk__gt=submission.pk).exists()
    context = {
        "submission": submission,
        "work": work,
        "comments": comments,
        "mark": judged or (work.marks.filter(hand_in=None).last() if is_newest else None),
        "is_print": True,
    }
    return render(request, "essays/print.html", context)
