"""Which job goes next.

The most urgent goes first, and classes take turns. Within a class it is each pupil's first job before
anyone's second, and then the oldest. A job waits while its owner has one running that is as urgent, so
nobody holds every worker. Bulk work and reading ahead get half of the spare time each, or a pile of
uploads would make every check a cold one.

Workers ask many times a second, so this is plain SQL: each statement is one seek in the index `job_order`.
"""

from dataclasses import dataclass, field

from django.db import connection
from django.utils import timezone

from jobs.models import Job, Priority

ANY_SIZE = 2**31 - 1
# Or one class's checks, however many, would all go before another's hints and hand-ins.
TAKE_TURNS_TOGETHER = (Priority.WAITING_USER, Priority.HANDED_IN)
MOST_LEAD_SECONDS = 2  # what bulk work or reading ahead did while the other had nothing to do is forgotten

_FIELDS = ["id", "kind", "target_id", "priority", "owner_id", "class_id", "size"]
_FIRST = f"""
    SELECT {", ".join(_FIELDS)} FROM jobs_job AS job
    WHERE state = 'queued' AND {{where}} AND due_at <= %(now)s
      AND (size <= %(largest)s OR priority < %(any_size_before)s)
      AND (owner_id = 0 OR NOT EXISTS (
          SELECT 1 FROM jobs_job AS other
          WHERE other.owner_id = job.owner_id AND other.state = 'running'
            AND other.priority <= job.priority AND other.lease_expires_at > %(now)s
      ))
    ORDER BY priority, class_id, turn, due_at, id LIMIT 1
"""


@dataclass
class Served:
    """Each worker is fair by itself, which is fair in sum and needs no writing."""

    last_class: dict[int, int] = field(default_factory=dict)  # by priority
    bulk_lead: float = 0  # in seconds, over reading ahead


_served = Served()


@dataclass(frozen=True)
class Wanted:
    """The jobs that a worker will take now."""

    first: int = min(Priority)
    last: int = max(Priority)
    largest: int = ANY_SIZE
    any_size_before: int = 0  # a priority


def next_job(wanted: Wanted) -> Job | None:
    head = _first(wanted, "priority BETWEEN %(first)s AND %(last)s")
    if head is None or (head.priority == Priority.WAITING_USER and not head.owner_id):
        return head  # such as a prompt's analysis, which a whole class needs
    if Priority.BULK <= head.priority < Priority.READ_AHEAD <= wanted.last and _served.bulk_lead > 0:
        head = _after_class(wanted, [Priority.READ_AHEAD], -1) or head
    together = TAKE_TURNS_TOGETHER if head.priority in TAKE_TURNS_TOGETHER else (head.priority,)
    priorities = [one for one in together if head.priority <= one <= wanted.last]
    last = _served.last_class.get(together[0], -1)
    job = _after_class(wanted, priorities, last) or _after_class(wanted, priorities, -1) or head
    _served.last_class[together[0]] = job.class_id
    return job


def note_time_taken(job: Job, seconds: float) -> None:
    if Priority.BULK <= job.priority <= Priority.READ_AHEAD:
        lead = _served.bulk_lead + (-seconds if job.priority == Priority.READ_AHEAD else seconds)
        _served.bulk_lead = max(-MOST_LEAD_SECONDS, min(lead, MOST_LEAD_SECONDS))


def _after_class(wanted: Wanted, priorities: list[int], class_id: int) -> Job | None:
    where = "priority = %(priority)s AND class_id > %(class_id)s"
    found = (_first(wanted, where, priority=int(one), class_id=class_id) for one in priorities)
    return min(filter(None, found), key=lambda job: job.class_id, default=None)


def _first(wanted: Wanted, where: str, **values: int) -> Job | None:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    limits = {name: int(value) for name, value in vars(wanted).items()}
    with connection.cursor() as cursor:
        cursor.execute(_FIRST.format(where=where), {"now": now, **limits, **values})
        row = cursor.fetchone()
    return Job.from_db(connection.alias, _FIELDS, row) if row else None
