"""Whom a running job lets go first.

The other job runs inside it, in the same thread, and to its end. So a job that someone waits for never lets a
much longer one in.
"""

from jobs.fairness import Wanted
from jobs.models import LONG_TEXT_CHARS, Job, Priority

LOOK_EVERY_SECONDS = 0.1
SLICE_SECONDS = 1.0  # most essays are read within it
MOST_SHARING = 3  # jobs inside one another; past it only a more urgent one gets in, and priorities run out

# Who counts as its equal, once a job has had its slice.
_SHARES_UP_TO: dict[int, int] = {
    Priority.WAITING_USER: Priority.HANDED_IN,
    Priority.LONG_TEXT: Priority.BACKLOG,
    Priority.BULK: Priority.READ_AHEAD,
    Priority.OVERTAKEN: Priority.READ_AHEAD,
}


def goes_first(job: Job, *, depth: int, has_had_slice: bool, seconds_away: float) -> Wanted | None:
    """`depth` counts the job and those that it runs inside. `seconds_away` is how long it has stood aside."""
    has_shared = seconds_away > SLICE_SECONDS
    if has_shared and job.priority <= Priority.HANDED_IN:
        return None
    shares = has_had_slice and not has_shared and depth < MOST_SHARING
    rank = Priority.BULK if job.priority == Priority.READ_AHEAD else job.priority  # the two share the time
    return Wanted(
        last=_SHARES_UP_TO.get(job.priority, job.priority) if shares else rank - 1,
        largest=max(LONG_TEXT_CHARS, job.size // 2),
        any_size_before=rank if rank >= Priority.BULK else 0,
    )
