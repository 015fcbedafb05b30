"""Keeping rubrics, setting one for an assignment, and a pupil's own assessment."""

import tomllib
from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from pathlib import Path

from django.db import transaction

from accounts.models import User
from classroom import work as works
from classroom.errors import Refused
from classroom.models import Assignment, Mark, Rubric, Work
from classroom.rubrics.grid import Grid


@cache
def starters() -> dict[str, Grid]:
    written = tomllib.loads(Path(__file__).with_name("starters.toml").read_text(encoding="utf-8"))
    return {slug: Grid.from_data(data).checked() for slug, data in written.items()}


def grid_of(assignment: Assignment) -> Grid | None:
    return Grid.from_data(assignment.rubric) if assignment.rubric else None


@transaction.atomic
def save_rubric(owner: User, grid: Grid, rubric: Rubric | None = None) -> Rubric:
    """An assignment follows edits until its first work is marked, so a class is judged by one rubric."""
    rubric = rubric or Rubric(owner=owner)
    rubric.title, rubric.grid = grid.title, grid.checked().to_data()
    rubric.save()
    marked = Mark.objects.exclude(levels=[]).values("work__assignment")
    rubric.assignments.exclude(pk__in=marked).update(rubric=rubric.grid)
    return rubric


def attach(assignment: Assignment, grid: Grid | None, source: Rubric | None = None) -> None:
    assignment.rubric, assignment.rubric_source = grid.to_data() if grid else {}, source
    assignment.save(update_fields=["rubric", "rubric_source"])


@transaction.atomic
def assess_self(work: Work, chosen: Mapping[str, str]) -> None:
    """Changes only the criteria in `chosen`."""
    works.lock(work)
    grid = grid_of(work.assignment)
    if grid is None or work.released_at:
        raise Refused("Your teacher has closed this.")
    judged = {one["criterion"]: one for one in work.own_levels} | {
        one.criterion: asdict(one) for one in grid.judge(chosen)
    }
    works.update(work, own_levels=list(judged.values()))
