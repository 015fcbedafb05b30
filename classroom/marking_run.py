"""The order in which a teacher goes through a class. It stays as it began, whatever her marking changes."""

import re
from dataclasses import dataclass

from django.urls import reverse
from django.utils.http import urlencode

from classroom.models import Assignment
from classroom.overview import marking_queue, rows_for
from classroom.standings import Standing, assignment_standings


@dataclass(frozen=True)
class Run:
    assignment: Assignment
    standings: list[Standing]
    at: int
    is_by_attention: bool

    @classmethod
    def through(cls, assignment: Assignment, pupil_id: int, order: str, listed: str) -> "Run":
        """`listed` is `Run.listed` of an earlier page. Pupils who have joined since come last."""
        if order == "attention" and not listed:
            standings = [row.standing for row in rows_for(assignment, by_concern=True)]
        else:
            places = {int(pk): at for at, pk in enumerate(re.findall(r"[0-9]{1,18}", listed))}
            standings = sorted(
                assignment_standings(assignment), key=lambda one: places.get(one.pupil.pk, len(places))
            )
        return cls(
            assignment, standings, [one.pupil.pk for one in standings].index(pupil_id), order == "attention"
        )

    @property
    def listed(self) -> str:
        return ".".join(str(one.pupil.pk) for one in self.standings) if self.is_by_attention else ""

    @property
    def query(self) -> dict[str, str]:
        return {"order": "attention", "run": self.listed} if self.is_by_attention else {}

    @property
    def left_to_mark(self) -> int:
        return len(marking_queue(self.standings))

    @property
    def previous(self) -> str | None:
        return self._url(self.standings[: self.at][::-1])

    @property
    def next(self) -> str | None:
        return self._url(self.standings[self.at + 1 :])

    @property
    def next_to_mark(self) -> str | None:
        """Where nothing was handed in she is marking on paper, and goes to the next name."""
        work = self.standings[self.at].work
        return (
            self._url(marking_queue(self.standings[self.at + 1 :]))
            if work and work.handed_in_at
            else self.next
        )

    @property
    def overview(self) -> str:
        return reverse("assignment", args=[self.assignment.pk]) + "?order=attention" * self.is_by_attention

    def _url(self, candidates: list[Standing]) -> str | None:
        if not candidates:
            return None
        url = reverse("marking", args=[self.assignment.pk, candidates[0].pupil.pk])
        return f"{url}?{urlencode(self.query)}" if self.query else url
