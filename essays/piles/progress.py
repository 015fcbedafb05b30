"""How far a pile has got."""

from dataclasses import dataclass

from essays.background import SCORE_SUBMISSION
from essays.models import Pile
from essays.piles.reading import reading_jobs
from jobs.models import Job

_PENDING = (Job.State.QUEUED, Job.State.RUNNING)


@dataclass(frozen=True)
class Progress:
    done: int
    total: int

    @property
    def is_finished(self) -> bool:
        return self.done == self.total


def progress_of(pile: Pile) -> Progress:
    """Of the reading; once the pile is confirmed, of the scoring. A failed job is not waited for."""
    if pile.confirmed_at:
        jobs = Job.objects.filter(kind=SCORE_SUBMISSION.name, target_id__in=pile.submissions.values("pk"))
        waiting, total = jobs.filter(state__in=_PENDING).count(), pile.submissions.count()
        return Progress(total - waiting, total)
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
