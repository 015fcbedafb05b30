"""The pupil's pages."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.roles import UserRequest, pupil_only
from classroom import access, drafts
from classroom.own_work import timing
from classroom.standings import class_standings
from classroom.views.lookups import get_assignment
from classroom.work import note_seen, open_work
from essays.advice import next_step
from essays.background import SCORE_SUBMISSION
from essays.comments import comments_for_editor
from essays.drafts import draft_of, late_words, plan_of
from essays.feedback import feedback_for
from essays.hints import hints_for, offers_hints
from essays.models import DraftVersion, PlanVersion, Submission
from essays.praise import praise_for
from essays.prompts import ESSAY, version_for
from essays.submissions import checks_left
from essays.views.lookups import get_submission, get_work
from jobs.queue import has_failed
from scoring import word_forms

LISTED_VERSIONS = 60
LISTED_PLANS = 10


@pupil_only
def write(request: UserRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request, assignment_id, ESSAY)
    work = open_work(assignment, request.user)
    if timing.awaits_start(work):
        return redirect("start_work", work.pk)
    last = work.submissions.order_by("id").last()
    note_seen(work)
    if work.handed_in_at and last:
        return _submission_page(request, last)
    draft, version = draft_of(work), version_for(assignment)
    comments = list(access.comments(request.user, work))
    standings = class_standings(assignment.school_class, [assignment], request.user)[assignment.pk]
    words = version.words_for(assignment.word_level)
    context = {
        "assignment": assignment,
        "work": work,
        "version": version,
        "last": last if work.shows_feedback else None,
        "checks_left": checks_left(work),
        "standing": standings[0] if standings else None,
        "comments": comments,
        "comment_spans": comments_for_editor(work, draft.text, comments),
        "plan": drafts.state_of(plan_of(work)),
        "draft": drafts.state_of(draft),
        "late_words": late_words(work).first(),
        "top_words": [(one, "|".join(sorted(word_forms(one.word)))) for one in words],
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
        "praise": feedback and praise_for(submission, feedback),
        "hints": hints_for(submission, for_pupil=True).first_few if offers_hints(submission) else None,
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
    context = {
        "work": work,
        "versions": listed,
        "plans": PlanVersion.objects.filter(plan__work=work).order_by("-id")[:LISTED_PLANS],
        "history": work.submissions.defer("text").order_by("-id"),
    }
    return render(request, "essays/parts/history.html", context)


@pupil_only
def version_text(request: UserRequest, work_id: int, version_id: int) -> HttpResponse:
    version = get_object_or_404(DraftVersion, draft__work=get_work(request, work_id), pk=version_id)
    return HttpResponse(version.text, content_type="text/plain; charset=utf-8")
