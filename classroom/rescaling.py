"""Marks that were given on one scale, when their assignment gets another."""

from decimal import Decimal

from accounts.models import User
from classroom import marking
from classroom import work as works
from classroom.errors import Refused
from classroom.models import Assignment
from classroom.scales import Scale, as_number

CONVERT, KEEP, CLEAR = "convert", "keep", "clear"


def choices(assignment: Assignment, new_scale: str) -> list[tuple[str, str]]:
    """What could become of its marks. Empty if there is nothing to ask."""
    old, new = Scale.parse(assignment.scale), Scale.parse(new_scale)
    marks = list(assignment.works.exclude(mark="").values_list("mark", flat=True))
    if old == new or not marks:
        return []
    offered = []
    if old.top and new.top and all(as_number(mark) is not None for mark in marks):
        example = f"{old.show(marks[0])} becomes {new.show(_converted(marks[0], old, new))}"
        offered.append((CONVERT, f"Convert them: {example}"))
    if all(new.fits(mark) for mark in marks):
        offered.append((KEEP, f"Keep them as they are: {new.show(marks[0])}"))
    return [*offered, (CLEAR, "Clear them, and mark again. Comments stay, and the marks stay in the history")]


def rescale(assignment: Assignment, new_scale: str, choice: str, teacher: User) -> None:
    """Call it in the transaction that changes the assignment, before the rest."""
    offered = dict(choices(assignment, new_scale))
    if not offered:
        return
    if choice not in offered:
        raise Refused(
            f"Some work is marked on the old scale. Say what becomes of it: {' or '.join(offered)}."
        )
    old, new = Scale.parse(assignment.scale), Scale.parse(new_scale)
    assignment.scale = new_scale
    assignment.save(update_fields=["scale"])
    for work in assignment.works.exclude(mark="").select_for_update():
        if choice == CLEAR and work.released_at:
            marking.take_back(work)
        mark = (
            _converted(work.mark, old, new)
            if choice == CONVERT
            else ""
            if choice == CLEAR
            else new.read(work.mark)
        )
        last = work.marks.last()
        marking.record(work, mark, work.note, teacher, last.hand_in if last else None, work.levels)
        if choice == CLEAR:
            works.update(work, marked_at=None)


def _converted(mark: str, old: Scale, new: Scale) -> str:
    return new.mark_for(old.share(mark) or Decimal(0))
