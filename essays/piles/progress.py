"""How far a pile has got."""

from dataclasses import dataclass

from essays.background import SCORE_SUBMISSION
from essays.models import Pile
from essays.piles.reading import reading_jobs
from jobs.models import Job
from jobs.queue import has_failed

HANDING_IN_JOB = "essays.hand_in_pile"
_PENDING = (Job.State.QUEUED, Job.State.RUNNING)


@dataclass(frozen=True)
class Progress:
    done: int
    total: int
    to_hand_in: int = 0  # of a large pile, once it is confirmed
    has_stopped: bool = False  # handing those in failed, and can be tried again

    @property
    def is_finished(self) -> bool:
        return self.done == self.total


def progress_of(pile: Pile) -> Progress:
    """Of the reading; once the pile is confirmed, of the scoring. An essay that fails is not waited for."""
    if pile.confirmed_at:
        # In the order in which an essay moves, so that one that moves meanwhile is not taken for done.
        left, total = pile.essays.count(), pile.submissions.count()
        jobs = Job.objects.filter(kind=SCORE_SUBMISSION.name, target_id__in=pile.submissions.values("pk"))
        waiting = min(total, jobs.filter(state__in=_PENDING).count())
        return Progress(
            total - waiting, total + left, left, bool(left) and has_failed(HANDING_IN_JOB, pile.pk)
        )
    waiting = reading_jobs(pile).filter(state__in=_PENDING).count()
    done = pile.essays.count()
    return Progress(done, done + waiting)


def problems_of(pile: Pile) -> list[str]:
    given_up = reading_jobs(pile).filter(state=Job.State.FAILED).values("target_id")
    return [
        *pile.essays.exclude(problem="").order_by("source", "id").values_list("problem", flat=True),
        *(
            f"{name} could not be read after several tries. Open it, and save it again as DOCX."
            for name in pile.files.filter(pk__in=given_up).values_list("name", flat=True)
        ),
    ]
