"""Pupils by assignments. An empty cell could mean many things, so every cell says which."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from statistics import fmean

from django.db import models

from accounts.models import User
from classroom.models import Assignment, SchoolClass, Work
from classroom.reports.marks import share_of, typical
from classroom.scales import as_number
from classroom.standings import Standing, Status, class_standings


class State(models.TextChoices):
    MARKED = "marked", "Marked"
    ZERO = "zero", "Zero"
    NO_MARK = "no_mark", "Comment only"
    TO_MARK = "to_mark", "Not yet marked"
    RETURNED = "returned", "Returned"
    MISSING = "missing", "Missing"
    EXCUSED = "excused", "Excused"
    NOT_DUE = "not_due", "Not due yet"
    JOINED_LATER = "joined_later", "Joined later"
    NOT_SET = "not_set", "Not set"


@dataclass(frozen=True)
class Cell:
    assignment: Assignment
    standing: Standing | None  # None if it is set only for other pupils
    state: State
    mark: str = ""

    @property
    def value(self) -> Decimal | str:
        """The mark, as a number if it is one."""
        number = as_number(self.mark)
        return self.mark if number is None else number

    @property
    def is_late(self) -> bool:
        return bool(self.standing and self.standing.is_late)

    @property
    def is_released(self) -> bool:
        return bool(self.standing and self.standing.work and self.standing.work.released_at)


@dataclass(frozen=True)
class GradebookRow:
    pupil: User
    cells: Sequence[Cell]


def gradebook(school_class: SchoolClass, assignments: Sequence[Assignment]) -> list[GradebookRow]:
    standings = {
        (pk, standing.pupil.pk): standing
        for pk, column in class_standings(school_class, assignments).items()
        for standing in column
    }
    return [
        GradebookRow(pupil, [_cell(one, standings.get((one.pk, pupil.pk))) for one in assignments])
        for pupil in school_class.pupils.all()
    ]


def column_averages(rows: Sequence[GradebookRow]) -> list[str]:
    """Of the marks that were given: missing work is not zero."""
    columns = zip(*(row.cells for row in rows), strict=True)
    return [typical(cells[0].assignment.scale, (cell.mark for cell in cells)) for cells in columns]


def pupil_averages(works: models.QuerySet[Work]) -> dict[int, float]:
    """By pupil, as a share of each top mark."""
    shares = defaultdict(list)
    for pupil_id, scale, mark, levels in works.exclude(mark="").values_list(
        "pupil", "assignment__scale", "mark", "levels"
    ):
        if (share := share_of(scale, mark, levels)) is not None:
            shares[pupil_id].append(share)
    return {pk: fmean(found) for pk, found in shares.items()}


def _cell(assignment: Assignment, standing: Standing | None) -> Cell:
    if standing is None:
        return Cell(assignment, None, State.NOT_SET)
    mark = standing.work.mark if standing.work and not standing.work.is_excused else ""
    return Cell(assignment, standing, _state(standing, mark), mark)


def _state(standing: Standing, mark: str) -> State:
    status = standing.status
    if status == Status.EXCUSED:
        return State.EXCUSED
    if status in (Status.RETURNED, Status.REVISING):
        return State.RETURNED
    if status == Status.HANDED_IN:  # a revision keeps its old mark until it is marked again
        return State.TO_MARK
    if mark:  # also with no hand-in: the work may have been done on paper
        return State.ZERO if as_number(mark) == 0 else State.MARKED
    if status in (Status.MARKED, Status.RELEASED):
        return State.NO_MARK
    if not standing.is_expected:
        return State.JOINED_LATER
    return State.MISSING if standing.is_missing else State.NOT_DUE
