"""One pupil's progress, for their own eyes: on screen, and on paper, where only the teacher's word counts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from classroom import access
from classroom.kinds import KINDS
from classroom.models import Assignment, SchoolClass, Work
from classroom.reports.marks import share_of
from classroom.reports.shapes import Outcome
from classroom.scales import Scale
from classroom.standings import Standing, Status, class_standings, pupil_standings

PRINTED_LINES = 40  # what fits on one sheet, A4 or Letter
CHARTED = 6
GAINSAID_BELOW = 0.5
STRENGTH_FROM = 2 / 3  # of the pieces of work that called for a skill

# "Marked" would tell of a mark that is not released.
_STATUS_WORDS = {Status.MARKED: "Handed in", Status.RELEASED: "Handed in", Status.WRITING: "Started"}


@dataclass(frozen=True)
class Line:
    standing: Standing
    outcome: Outcome | None  # None while feedback is held back
    words: int = 0  # counted in a test too, since that gives no feedback away

    @property
    def is_handed_in(self) -> bool:
        """Work that the teacher asked to have revised still is. Work that was taken back is not."""
        work = self.standing.work
        return bool(work and (work.handed_in_at or (work.returned_at and work.finished_at)))

    @property
    def mark(self) -> str:
        work = self.standing.work
        if not (work and work.released_at) or work.is_excused:
            return ""
        return Scale.parse(self.standing.assignment.scale).show(work.mark)

    @property
    def levels(self) -> list[dict[str, Any]]:
        work = self.standing.work
        return work.levels if work and work.released_at and not work.is_excused else []

    @property
    def share(self) -> float | None:
        """Of the released mark."""
        work = self.standing.work
        return (
            share_of(self.standing.assignment.scale, work.mark, self.levels) if work and self.mark else None
        )

    @property
    def is_gainsaid(self) -> bool:
        return self.share is not None and self.share < GAINSAID_BELOW

    @property
    def borne_out_praise(self) -> str:
        """The models' word, only beside a mark of the teacher's that agrees."""
        return self.outcome.praise if self.outcome and (self.share or 0) >= STRENGTH_FROM else ""

    @property
    def state(self) -> str:
        standing = self.standing
        if standing.is_missing:
            return "Not handed in"
        if standing.status == Status.RELEASED and standing.work and not standing.work.handed_in_at:
            return "Marked"
        words = _STATUS_WORDS.get(standing.status) or str(standing.status.label)
        return f"{words}, late" if standing.is_late else words


@dataclass(frozen=True)
class PupilProgress:
    pupil: User
    lines: Sequence[Line]  # newest first
    target: str = ""

    @property
    def marks_over_time(self) -> list[tuple[str, float]]:
        """The oldest first."""
        shares = [
            (str(line.standing.assignment), share) for line in self.lines if (share := line.share) is not None
        ]
        return shares[:CHARTED][::-1]

    @cached_property
    def by_criterion(self) -> list[tuple[str, float]]:
        """The average of the teacher's levels, for the criteria that she used last."""
        shares = defaultdict(list)
        for line in self.lines:
            for level in line.levels:
                shares[level["criterion"]].append(level["share"])
        return [(name, fmean(found)) for name, found in shares.items()][:CHARTED]

    @property
    def figures(self) -> list[tuple[str, list[tuple[str, float]]]]:
        charts = (("Marks over time", self.marks_over_time), ("By criterion", self.by_criterion))
        return [(title, rows) for title, rows in charts if rows]

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """Without those that the teacher's mark gainsays."""
        return [line.outcome for line in self.lines if line.outcome and not line.is_gainsaid]

    @property
    def begun(self) -> list[Line]:
        return [
            line
            for line in self.lines
            if line.standing.status not in (Status.NOT_STARTED, Status.EXCUSED) or line.mark
        ]

    @property
    def printed(self) -> Sequence[Line]:
        """Fewer where the figures take their room."""
        figure_lines = max((len(rows) + 2 for _, rows in self.figures), default=0)
        return self.lines[: PRINTED_LINES - figure_lines]

    @property
    def handed_in(self) -> int:
        return sum(line.is_handed_in for line in self.lines)

    @property
    def words(self) -> int:
        return sum(line.words for line in self.lines)

    @property
    def improved(self) -> int:
        return sum(outcome.has_improved for outcome in self.outcomes)

    @cached_property
    def _skill_shares(self) -> dict[str, float]:
        shown = defaultdict(list)
        for outcome in self.outcomes:
            for skill, was_shown in outcome.skills.items():
                shown[skill].append(was_shown)
        return {skill: fmean(times) for skill, times in shown.items()}

    @property
    def strengths(self) -> list[str]:
        return [skill for skill, share in self._skill_shares.items() if share >= STRENGTH_FROM]

    @property
    def next_skill(self) -> str:
        """Only one, so that it reads as a next step and not as a list of faults."""
        weaker = {skill: share for skill, share in self._skill_shares.items() if share < STRENGTH_FROM}
        return min(weaker, key=weaker.__getitem__, default="")

    @property
    def last_commented(self) -> Work | None:
        works = (line.standing.work for line in self.lines)
        return next((work for work in works if work and work.is_with_pupil and work.note), None)


def outcomes_of(works: QuerySet[Work]) -> dict[int, Outcome]:
    return {
        pk: outcome
        for name, kind in KINDS.items()
        for pk, outcome in kind.outcomes(works.filter(assignment__item__kind=name)).items()
    }


def own_progress(pupil: User) -> PupilProgress:
    targets = dict(
        pupil.targets.filter(school_class__in=access.classes(pupil)).values_list("school_class", "text")
    )
    return _progress(
        pupil,
        pupil_standings(pupil),
        outcomes_of(access.works(pupil)),
        " ".join(filter(None, targets.values())),
    )


def class_progress(teacher: User, school_class: SchoolClass, only: User | None = None) -> list[PupilProgress]:
    """Of each pupil in name order, or of `only` one."""
    assignments = access.assignments(teacher).filter(school_class=school_class)
    opened: list[Assignment] = [assignment for assignment in assignments if assignment.is_open]
    by_pupil = defaultdict(list)
    for standings in class_standings(school_class, opened, only).values():
        for standing in standings:
            by_pupil[standing.pupil.pk].append(standing)
    works = access.works(teacher).filter(assignment__school_class=school_class)
    outcomes = outcomes_of(works.filter(pupil=only) if only else works)
    pupils = [only] if only else school_class.pupils.all()
    targets = dict(school_class.targets.values_list("pupil", "text"))
    return [_progress(pupil, by_pupil[pupil.pk], outcomes, targets.get(pupil.pk, "")) for pupil in pupils]


def _progress(
    pupil: User, standings: Iterable[Standing], outcomes: dict[int, Outcome], target: str
) -> PupilProgress:
    return PupilProgress(pupil, [_line(one, outcomes) for one in standings if one.is_expected], target)


def _line(standing: Standing, outcomes: dict[int, Outcome]) -> Line:
    work = standing.work
    if work is None or (outcome := outcomes.get(work.pk)) is None:
        return Line(standing, None)
    return Line(
        standing, outcome if work.shows_feedback and not work.is_excused else None, outcome.words or 0
    )
