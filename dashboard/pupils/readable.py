"""A pupil's data in the order and the words that a parent would want. Each row has texts by heading."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from accounts.models import User
from classroom.models import Work
from classroom.standings import status_of
from classroom.templatetags.classroom import shown_mark, when


def account_rows(pupil: User) -> Iterator[dict[str, str]]:
    classes = ", ".join(map(str, pupil.classes.all()))
    yield {"Name": pupil.name, "Username": pupil.username, "Made": when(pupil.created_at), "Classes": classes}
    for target in pupil.targets.exclude(text=""):
        yield {"Target": target.text, "Set": when(target.created_at)}


def work_rows(work: Work) -> Iterator[dict[str, str]]:
    assignment = work.assignment
    yield {
        "Class": str(assignment.school_class),
        "Set": f"{when(assignment.opens_at)}, {assignment.opens_at.year}",
        "Due": when(work.due_at),
        "Where it stands": str(status_of(work).label),
        "Their own view": _levels(work.own_levels),
        "Pasted in": "\n".join(f"{paste}, {when(paste.created_at)}" for paste in work.pastes.all()),
    }
    for heading, text in assignment.work_kind.record(work):
        yield {heading: text}
    for comment in work.comments.filter(deleted_at=None):
        yield {
            "On the words": comment.quote,
            "The teacher wrote": comment.text,
            "Their reply": "\n".join(comment.replies),
        }
    for mark in work.marks.select_related("author"):
        yield {
            "Marked": ", ".join(filter(None, [when(mark.created_at), str(mark.author or "")])),
            "Mark": shown_mark(mark),
            "By the rubric": _levels(mark.levels),
            "The teacher wrote": mark.note,
        }


def _levels(levels: Sequence[Mapping[str, Any]]) -> str:
    return "\n".join(f"{one['criterion']}: {one['level']}" for one in levels)
