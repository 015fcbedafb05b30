"""The gradebook as tables for a spreadsheet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from django.db.models import F, Min
from django.utils import timezone

from accounts.models import User
from classroom import access
from classroom.models import Assignment, Comment, HandIn, SchoolClass, Work
from classroom.reports.gradebook import Cell, GradebookRow, gradebook
from classroom.reports.progress import outcomes_of
from classroom.reports.shapes import Outcome
from classroom.reports.spreadsheets import Sheet, Value
from classroom.scales import Scale


def gradebook_sheets(teacher: User, school_class: SchoolClass) -> tuple[Sheet, Sheet]:
    """The grid of marks, and a row of details for each of its cells. The oldest assignment is first."""
    assignments = list(access.assignments(teacher).filter(school_class=school_class).reverse())
    rows = gradebook(school_class, assignments)
    works = access.works(teacher).filter(assignment__school_class=school_class)
    comments = defaultdict(list)
    for comment in Comment.objects.filter(work__in=works, deleted_at=None):
        comments[comment.work_id].append(comment)
    # The first that counts. `finished_at` only decides lateness, and is earlier for what a teacher took in.
    counted = HandIn.objects.filter(work__in=works, created_at__gte=F("work__finished_at")).order_by()
    handed_in = counted.values_list("work").annotate(Min("created_at"))
    return (
        Sheet("Marks", list(_marks(assignments, rows))),
        Sheet("Details", list(_details(rows, outcomes_of(works), comments, dict(handed_in)))),
    )


def _marks(assignments: Sequence[Assignment], rows: Sequence[GradebookRow]) -> Iterator[list[Value]]:
    yield ["Pupil", "Username", *map(_heading, assignments), "Missing", "Late"]
    for row in rows:
        marks = (cell.value if cell.mark else str(cell.state.label) for cell in row.cells)
        missing = sum(cell.state == "missing" for cell in row.cells)
        yield [row.pupil.name, row.pupil.username, *marks, missing, sum(cell.is_late for cell in row.cells)]


def _heading(assignment: Assignment) -> str:
    top = Scale.parse(assignment.scale).top
    return f"{assignment} (out of {top})" if top else str(assignment)


def _details(
    rows: Sequence[GradebookRow],
    outcomes: dict[int, Outcome],
    comments: dict[int, list[Comment]],
    handed_in: dict[int, datetime],
) -> Iterator[list[Value]]:
    zone = timezone.get_current_timezone_name()
    yield [
        *("Pupil", "Username", "Assignment", "Status", "Mark", "Out of", "Late", "Released"),
        *(f"Due ({zone})", f"Handed in ({zone})", "Words", "Comment", "Comments on sentences"),
        *("Words commented on", "Replies", "Rubric", "Pupil's own assessment"),
    ]
    for row in rows:
        for cell in row.cells:
            work = cell.standing.work if cell.standing else None
            outcome = outcomes.get(work.pk) if work else None
            yield [
                *(row.pupil.name, row.pupil.username, str(cell.assignment)),
                *_marking(cell),
                cell.standing.due_at if cell.standing else None,
                handed_in.get(work.pk) if work else None,
                outcome.words if outcome else None,
                work.note if work else None,
                *(_remarks(work, comments.get(work.pk, [])) if work else [None] * 5),
            ]


def _remarks(work: Work, comments: Sequence[Comment]) -> list[Value]:
    return [
        "\n".join(comment.text for comment in comments),
        "\n".join(comment.quote for comment in comments),
        "\n".join(reply for comment in comments for reply in comment.replies),
        *(
            "\n".join(f"{one['criterion']}: {one['level']}" for one in levels)
            for levels in (work.levels, work.own_levels)
        ),
    ]


def _marking(cell: Cell) -> list[Value]:
    flags = ("Yes" if flag else None for flag in (cell.is_late, cell.is_released))
    return [str(cell.state.label), cell.value, Scale.parse(cell.assignment.scale).top, *flags]
