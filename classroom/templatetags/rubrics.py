from django import template

from classroom.models import Work
from classroom.rubrics.grid import Row, chosen_in, rows_of
from classroom.rubrics.services import grid_of

register = template.Library()


@register.filter
def own_rows(work: Work) -> list[Row]:
    grid = grid_of(work.assignment)
    return rows_of(grid, chosen_in(work.own_levels)) if grid else []
