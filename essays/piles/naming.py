"""Which waiting uploads may hold a pupil's work."""

from collections.abc import Callable

from django.db.models import Q

from accounts.models import User
from classroom.models import SchoolClass
from essays.models import Pile, PileEssay, PileFile


def piles_at_stake(pupil: User, is_named: Callable[[str], bool]) -> list[Pile]:
    """Uploads that nobody has matched to pupils yet. In the pupil's own class, any file may be theirs."""
    classes = SchoolClass.objects.filter(
        Q(pk__in=pupil.memberships.values("school_class"))
        | Q(pk__in=pupil.removals.values("school_class"))
        | Q(pk__in=pupil.works.values("assignment__school_class"))
    )
    read = PileEssay.objects.values_list("pile", "source", "author", "header", "text", "problem")
    unread = PileFile.objects.values_list("pile", "name")
    naming = {pile for pile, *texts in (*read, *unread) if any(is_named(str(text or "")) for text in texts)}
    waiting = Pile.objects.filter(Q(assignment__school_class__in=classes) | Q(pk__in=naming))
    return list(
        waiting.filter(confirmed_at=None).select_related("assignment__item", "assignment__school_class")
    )
