from django import template

from classroom.deadlines import Deadline, deadline_of
from classroom.standings import Standing

register = template.Library()


@register.filter(name="deadline_of")
def deadline(standing: Standing | None) -> Deadline | None:
    return deadline_of(standing) if standing else None
