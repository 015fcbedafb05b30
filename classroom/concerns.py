"""Asking a class's teachers to read something today. Nothing here reaches a pupil, a report or a log."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.school import current_school
from classroom import work as works
from classroom.models import Concern, Work
from classroom.spans.following import Follower
from classroom.spans.span import Layer, Span
from scoring import Stretch


def spans_of(concern: Concern) -> list[Span]:
    return [Span(one["start"], one["end"], Layer.CONCERN) for one in concern.stretches]


@transaction.atomic
def note(work: Work, text: str, found: Sequence[Stretch]) -> None:
    """Words that a teacher was asked to read before ask nothing again, in whichever draft they stand."""
    if not (found and current_school().notices_concerns):
        return
    works.lock(work)
    earlier = list(work.concerns.all())
    followed = [list(map(Follower(one.text, text).follow, spans_of(one))) for one in earlier]
    known = [span for spans in followed for span in spans if span]
    if all(any(_holds(span, one) for span in known) for one in found):
        return
    stretches = [{"start": one.start, "end": one.end} for one in found]
    if earlier and not earlier[-1].read_at and all(followed[-1]):  # the pupil has gone on telling
        still = [
            span
            for span in followed[-1]
            if span and not any(span.covers(one.start, one.end) for one in found)
        ]
        stretches += [{"start": span.start, "end": span.end} for span in still]
        work.concerns.filter(pk=earlier[-1].pk).update(text=text, stretches=stretches)
    else:
        work.concerns.create(text=text, stretches=stretches)


def _holds(known: Span, found: Stretch) -> bool:
    """Most of it, since a sentence that has grown may now say more."""
    return 2 * (min(known.end, found.end) - max(known.start, found.start)) > found.end - found.start


def mark_read(unread: Sequence[Concern], teacher: User) -> None:
    Concern.objects.filter(pk__in=[one.pk for one in unread], read_at=None).update(
        read_at=timezone.now(), read_by=teacher
    )
