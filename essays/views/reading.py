"""The teacher's view of pupils' essays."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.roles import UserRequest, teacher_only
from classroom.work import class_standings, status_of
from essays import submissions
from essays.background import SCORE_SUBMISSION
from essays.drafts import draft_of
from essays.feedback import feedback_for, remarks_by_work
from essays.models import Draft, Submission
from essays.overview import latest_feedback
from essays.views.lookups import get_assignment, get_submission, get_work
from jobs.queue import has_failed


@teacher_only
def assignment_page(request: UserRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request, assignment_id)
    words = dict(Draft.objects.filter(work__assignment=assignment).values_list("work", "word_count"))
    feedback = latest_feedback(words)
    rows = [
        {"standing": one, "words": words.get(work_id), "feedback": feedback.get(work_id)}
        for one in class_standings(assignment)
        for work_id in [one.work.pk if one.work else 0]
    ]
    return render(request, "essays/assignment.html", {"assignment": assignment, "rows": rows})


@teacher_only
def work_page(request: UserRequest, work_id: int, submission_id: int | None = None) -> HttpResponse:
    work = get_work(request, work_id)
    remarks = remarks_by_work([work.pk])[work.pk]
    drafts = work.submissions.prefetch_related("results", "version").order_by("id")
    timeline = {submission: feedback_for(submission, remarks) for submission in drafts}
    shown = next((one for one in reversed(timeline) if submission_id in (None, one.pk)), None)
    if submission_id and not shown:
        raise Http404
    draft = draft_of(work)
    context = {
        "work": work,
        "status": status_of(work),
        "timeline": timeline.items(),
        "submission": shown,
        "feedback": shown and timeline[shown],
        "failed": shown and has_failed(SCORE_SUBMISSION.name, shown.pk),
        "unchecked_draft": draft.text if all(draft.text != one.text for one in list(timeline)[-1:]) else "",
    }
    return render(request, "essays/work.html", context)


@teacher_only
@require_POST
def correct_highlight(request: UserRequest, submission_id: int, index: int) -> HttpResponse:
    submission = get_submission(request, submission_id)
    submissions.correct_highlight(
        submission, index, request.user, is_off_topic=request.POST.get("label") == "off"
    )
    return _back_to(submission)


@teacher_only
@require_POST
def rescore(request: UserRequest, submission_id: int) -> HttpResponse:
    submission = get_submission(request, submission_id)
    submissions.rescore_if_failed(submission)
    return _back_to(submission)


def _back_to(submission: Submission) -> HttpResponse:
    return redirect(reverse("essay_work", args=[submission.work_id, submission.pk]))
