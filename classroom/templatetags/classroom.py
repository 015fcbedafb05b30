from collections.abc import Iterable
from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.formats import date_format

from accounts.address import site_address
from classroom.models import Comment, Mark, Work
from classroom.own_work.timing import ends_at
from classroom.scales import Scale
from classroom.work import may_take_back, was_collected

register = template.Library()
register.filter(may_take_back)
register.filter(was_collected)
register.filter(site_address)


@register.filter
def when(moment: datetime | None) -> str:
    """One way to write a time, on the school's clocks."""
    return date_format(timezone.localtime(moment), "D j M, H:i") if moment else ""


@register.filter
def shown_mark(work: Work | Mark) -> str:
    return Scale.parse(work.scale if isinstance(work, Mark) else work.assignment.scale).show(work.mark)


@register.filter
def anchored_at(comments: Iterable[Comment], anchor: str) -> list[Comment]:
    return [comment for comment in comments or () if comment.anchor == anchor]


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def seconds_left(work: Work) -> int | None:
    end = ends_at(work)
    return int((end - timezone.now()).total_seconds()) if end else None
