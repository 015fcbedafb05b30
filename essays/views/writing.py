"""The pupil's pages."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.roles import UserRequest, pupil_only
from classroom import access, drafts
from classroom.views.lookups import get_assignment
from classroom.work import note_seen, open_work
from essays.advice import next_step
from essays.background import SCORE_SUBMISSION
from essays.drafts import draft_of, late_words
from essays.feedback import feedback_for
from essays.models import DraftVersion, Submission
from essays.prompts import ESSAY, version_for
from essays.submissions import checks_left
from essays.views.lookups import get_submission, get_work
from jobs.queue import has_failed
from scoring import word_forms

LISTED_VERSIONS = 60


@pupil_only
def write(request: UserRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request, assignment_id, ESSAY)
    work = open_work(assignment, request.user)
    last = work.submissions.order_by("id").last()
    note_seen(work)
    if work.handed_in_at and last:
        return _submission_page(request, last)
    draft, version = draft_of(work), version_for(assignment)
    context = {
        "assignment": assignment,
        "work": work,
        "version": version,
        "last": last if work.shows_feedback else None,
        "checks_left": checks_left(work),
        "comments": access.comments(request.user, work),
        "draft": drafts.state_of(draft),
        "late_words": late_words(work).first(),
        "top_words": {word: "|".join(sorted(word_forms(word))) for word in version.top_words}.items(),
    }
    return render(request, "essays/write.html", context)


@pupil_only
def past_submission(request: UserRequest, submission_id: int) -> HttpResponse:
    return _submission_page(request, get_submission(request, submission_id))


def _submission_page(request: UserRequest, submission: Submission) -> HttpResponse:
    feedback = feedback_for(submission, for_pupil=True)
    context = {
        "submission": submission,
        "work": submission.work,
        "feedback": feedback,
        "comments": list(access.comments(request.user, submission.work)),
        "late_words": late_words(submission.work).first(),
        "step": feedback and next_step(feedback),
        "failed": has_failed(SCORE_SUBMISSION.name, submission.pk),
        "history": submission.work.submissions.defer("text").order_by("-id"),
    }
    return render(request, "essays/past_submission.html", context)


@pupil_only
def history(request: UserRequest, work_id: int) -> HttpResponse:
    work = get_work(request, work_id)
    versions = DraftVersion.objects.filter(draft__work=work)
    listed = list(versions.order_by("-id")[:LISTED_VERSIONS])
    # The longest is always offered, however much has been saved since it was wiped.
    listed += [longest for longest in versions.order_by("-word_count")[:1] if longest not in listed]
    context = {"work": work, "versions": listed, "history": work.submissions.defer("text").order_by("-id")}
    return render(request, "essays/parts/history.html", context)


@pupil_only
def version_text(request: UserRequest, work_id: int, version_id: int) -> HttpResponse:
    version = get_object_or_404(DraftVersion, draft__work=get_work(request, work_id), pk=version_id)
    return HttpResponse(version.text, content_type="text/plain; charset=utf-8")
