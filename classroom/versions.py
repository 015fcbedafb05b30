"""A box's earlier texts: adding one, and the quota that keeps one pupil from filling the disk.

The quota is far above what writing brings: 1,000 versions are 50 hours at one every three minutes, and a
version of a 400-word essay has 2,500 characters. So it is met in a flood, and it is the flood that must go.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from django.db.models.functions import Length

from accounts.prepared import Prepared

MOST_VERSIONS = 1_000
MOST_VERSION_CHARS = 5_000_000
THINNED_TO = 0.9  # of the count, so that a full box is not thinned at every save
NEWEST_KEPT = 6  # all that one save can add, so the text that has just lost a conflict is among them
BURST = timedelta(minutes=1)  # versions that are closer than this are about equally close


@dataclass(frozen=True)
class Listed:
    pk: int
    chars: int
    words: int
    is_late: bool
    covers: timedelta  # how much writing it may be the only record of: the time since the one before


def last_kept_at(box: Any) -> datetime | None:
    newest = _newest_of(box._meta.model).first(box.pk)
    return newest[0] if newest else None


@cache
def _newest_of(box_model: Any) -> Prepared[Any]:
    link = box_model.versions.field
    newest_first = link.model.objects.order_by("-id").values_list("created_at")
    return Prepared(lambda box_id: newest_first.filter(**{link.name: box_id})[:1])


def thin(box: Any) -> None:
    """Brings the box's versions within the quota."""
    if surplus := surplus_of(list(_listed(box))):
        box.versions.filter(pk__in=surplus).delete()


def _listed(box: Any) -> Iterator[Listed]:
    rows = box.versions.order_by("id")
    before = None
    for pk, chars, words, late_for, at in rows.values_list(
        "pk", Length("text"), "word_count", "late_for_revision", "created_at"
    ):
        covers = max(at - before, timedelta(0)) if before else timedelta(days=1)
        yield Listed(pk, chars, words, late_for is not None, covers + BURST)
        before = at


def surplus_of(versions: list[Listed]) -> set[int]:
    """Of versions listed oldest first, those to drop.

    The newest, the longest and the newest late words always stay, and other late words go last. Those made
    in a burst go first: the largest if room is short, and those with the fewest words if there are too many.
    """
    if not versions:
        return set()
    late = [one for one in versions if one.is_late]
    safe = {*versions[-NEWEST_KEPT:], *late[-1:], max(versions, key=lambda one: one.words)}
    spare = [one for one in versions if one not in safe]
    excess_chars = sum(one.chars for one in versions) - MOST_VERSION_CHARS
    by_room = sorted(spare, key=lambda one: (one.is_late, one.covers / max(one.chars, 1)))
    dropped = _enough(by_room, excess_chars, lambda one: one.chars)
    if (left := len(versions) - len(dropped)) > MOST_VERSIONS:
        rest = [one for one in spare if one.pk not in dropped]
        by_words = sorted(rest, key=lambda one: (one.is_late, one.covers * one.words))
        dropped |= _enough(by_words, left - int(MOST_VERSIONS * THINNED_TO), lambda _: 1)
    return dropped


def _enough(versions: Iterable[Listed], excess: int, size: Callable[[Listed], int]) -> set[int]:
    taken = set()
    for one in versions:
        if excess <= 0:
            break
        taken.add(one.pk)
        excess -= size(one)
    return taken
