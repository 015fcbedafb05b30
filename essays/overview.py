"""What a teacher needs to know about many works, in a fixed number of queries."""

from collections.abc import Iterable

from django.db.models import Max

from essays.feedback import Feedback, feedback_for, remarks_by_work
from essays.models import Submission


def latest_feedback(work_ids: Iterable[int]) -> dict[int, Feedback]:
    """The feedback on each work's newest scored submission."""
    remarks = remarks_by_work(work_ids := list(work_ids))
    scored = Submission.objects.filter(work__in=work_ids, results__isnull=False)
    newest = Submission.objects.filter(pk__in=scored.values("work").annotate(last=Max("id")).values("last"))
    return {
        submission.work_id: feedback
        for submission in newest.prefetch_related("results", "version")
        if (feedback := feedback_for(submission, remarks[submission.work_id]))
    }
