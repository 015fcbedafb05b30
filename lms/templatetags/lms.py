from dataclasses import dataclass

from django import template

from classroom.models import Assignment
from classroom.scales import Scale
from lms.marks import Cell, cells_of
from lms.models import Course

register = template.Library()


@dataclass(frozen=True)
class Gradebook:
    """How an assignment's marks stand in the LMS."""

    course: Course
    has_column: bool
    has_numbers: bool
    arrived: int
    waiting: int
    failed: list[Cell]


@register.simple_tag
def gradebook_of(assignment: Assignment) -> Gradebook | None:
    task = assignment.lms_tasks.select_related("course__platform").first()
    if task is None:
        return None
    columns = list(task.columns.values_list("pk", flat=True))
    cells = [cell for column_id in columns for cell in cells_of(column_id)]
    unsettled = [cell for cell in cells if not cell.is_settled]
    failed = [cell for cell in unsettled if cell.tried and cell.tried.problem]
    return Gradebook(
        course=task.course,
        has_column=bool(columns),
        has_numbers=bool(Scale.parse(assignment.scale).top),
        arrived=len({cell.identity.user_id for cell in cells if cell.score and cell.is_settled}),
        waiting=len(unsettled) - len(failed),
        failed=failed,
    )
