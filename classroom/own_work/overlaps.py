"""Shared passages as a teacher sees them. Another pupil is named only to their own teachers."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet

from accounts.models import User
from classroom import access
from classroom.models import HandIn, Overlap, Work


@dataclass(frozen=True)
class Shared:
    """With one other work."""

    other: Work | None  # None unless she teaches it
    handed_in_at: datetime
    other_handed_in_at: datetime
    words: int
    passages: list[tuple[str, str]]  # this work's words, and the other's


def _involving(works: Iterable[Work]) -> QuerySet[Overlap]:
    own = HandIn.objects.filter(work__in=works)
    return Overlap.objects.filter(Q(first__in=own) | Q(second__in=own))


def sharing(works: Iterable[Work]) -> set[int]:
    """Has the ids of those that share a passage with any other."""
    return {pk for pair in _involving(works).values_list("first__work", "second__work") for pk in pair}


def shared_with(teacher: User, work: Work) -> list[Shared]:
    """For each other work, the pair of hand-ins that shares most."""
    overlaps = list(
        _involving([work]).select_related("first__work__assignment__item", "second__work__assignment__item")
    )
    taught = access.works(teacher).in_bulk(
        {side.work_id for one in overlaps for side in (one.first, one.second)}
    )
    most: dict[int, Overlap] = {}
    for overlap in sorted(overlaps, key=lambda one: (_words(one), one.pk)):
        most[overlap.second.work_id if overlap.first.work_id == work.pk else overlap.first.work_id] = overlap
    found = []
    for other_id, overlap in most.items():
        sides = ("first", "second") if overlap.first.work_id == work.pk else ("second", "first")
        own, other = (getattr(overlap, side) for side in sides)
        texts = [_text(own), _text(other)]
        passages = [
            (texts[0][slice(*passage[sides[0]])], texts[1][slice(*passage[sides[1]])])
            for passage in overlap.passages
        ]
        found.append(
            Shared(taught.get(other_id), own.created_at, other.created_at, _words(overlap), passages)
        )
    return sorted(found, key=lambda one: -one.words)


def _words(overlap: Overlap) -> int:
    return sum(passage["words"] for passage in overlap.passages)


def _text(hand_in: HandIn) -> str:
    written = hand_in.work.assignment.work_kind.handed_in_text(hand_in.work, hand_in.anchor)
    return written[0] if written else ""
