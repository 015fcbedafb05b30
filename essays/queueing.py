"""Where an essay's jobs go in the queue."""

from classroom.models import Work
from classroom.queueing import owner_of
from essays.models import Submission
from jobs.models import Priority
from jobs.queue import count_unfinished, enqueue, put_last


def enqueue_for(kind: str, submission: Submission, priority: Priority) -> None:
    enqueue(kind, submission.pk, priority, owner_of(submission.work), len(submission.text))


def hints_priority(submission: Submission) -> Priority:
    """Behind everyone who still waits for feedback on the topic."""
    if submission.is_hand_in:
        return Priority.BULK
    is_overtaken = Submission.objects.filter(work=submission.work_id, pk__gt=submission.pk).exists()
    return Priority.OVERTAKEN if is_overtaken else Priority.HANDED_IN


def overtake_checks(work: Work, *kinds: str) -> None:
    """Call it before a newer text is queued. The pupil no longer waits for these, but they are still done."""
    if count_unfinished(work.pupil_id, before=Priority.BULK):
        put_last(work.pupil_id, kinds, work.submissions.filter(is_hand_in=False).values("pk"))
