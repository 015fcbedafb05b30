"""A class's work on one assignment, as its teacher sees it."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from classroom.kinds import Snapshot
from classroom.models import Assignment
from classroom.standings import Standing, Status, assignment_standings

# Long enough to think, and not so long that the lesson is simply over.
STUCK_AFTER = timedelta(minutes=5)
AWAY_AFTER = timedelta(minutes=45)
LIVE_STATES = {
    "stuck": "Stuck",
    "drifting": "Drifting",
    "writing": "Writing",
    "revising": "Revising",
    "finished": "Seems finished",
    "away": "Away",
    "not_started": "Not started",
    "handed_in": "Handed in",
}


@dataclass(frozen=True)
class Row:
    standing: Standing
    snapshot: Snapshot | None

    @property
    def live_state(self) -> str:
        work = self.standing.work
        if work and work.returned_at:
            return "revising"
        if work and (work.handed_in_at or self.standing.status in (Status.MARKED, Status.RELEASED)):
            return "handed_in"
        if not (work and work.active_at and self.snapshot):
            return "not_started"
        idle = timezone.now() - work.active_at
        if idle >= AWAY_AFTER:
            return "away"
        if self.snapshot.is_stuck:
            return "stuck"
        if idle > STUCK_AFTER:
            return "finished" if self.snapshot.is_finished else "stuck"
        return "drifting" if self.snapshot.is_drifting else "writing"

    @property
    def live_label(self) -> str:
        return LIVE_STATES[self.live_state]

    @property
    def is_asking(self) -> bool:
        """Releasing the work settles it."""
        work = self.standing.work
        return bool(self.snapshot and self.snapshot.has_objection and work and not work.released_at)

    @property
    def concern(self) -> float:
        return self.snapshot.concern + self.is_asking if self.snapshot else -1


def rows_for(assignment: Assignment, *, by_concern: bool = False) -> list[Row]:
    standings = assignment_standings(assignment)
    begun = [one.work for one in standings if one.work and one.work.active_at]
    snapshots = assignment.work_kind.snapshots(begun)
    rows = [Row(one, snapshots.get(one.work.pk) if one.work else None) for one in standings]
    return sorted(rows, key=lambda row: -row.concern) if by_concern else rows


def marking_queue(standings: list[Standing]) -> list[Standing]:
    return [standing for standing in standings if standing.status == Status.HANDED_IN]
