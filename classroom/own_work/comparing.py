"""Compares each hand-in with the few in the school that share shingles with it."""

from dataclasses import asdict

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from classroom.models import HandIn, Overlap, Shingle
from classroom.own_work.passages import KEPT_ONE_IN, OwnWords, shared_passages
from jobs.chores import Chore
from jobs.kinds import JobKind, ReportProgress, Save
from jobs.models import Priority
from jobs.queue import enqueue_again

FEWEST_SHINGLES = 2  # shared, to be worth comparing
MOST_COMPARED = 40  # a whole class that handed in one text
MOST_SHINGLES = 900  # of one text: about 3,600 words' worth, and what one query can name


def own_words(hand_in: HandIn) -> OwnWords | None:
    written = hand_in.work.assignment.work_kind.handed_in_text(hand_in.work, hand_in.anchor)
    return written and OwnWords(*written)


def _compare(hand_in_id: int, progress: ReportProgress) -> Save:
    hand_ins = HandIn.objects.select_related("work__assignment__item")
    hand_in = hand_ins.filter(pk=hand_in_id).first()
    words = hand_in and own_words(hand_in)
    if not (hand_in and words):
        return lambda: None
    digests = sorted(words.shingles(), key=lambda digest: (digest % KEPT_ONE_IN, digest))[:MOST_SHINGLES]
    with (
        transaction.atomic()
    ):  # before the search, so that of two that are compared at once, one finds the other
        hand_in.shingles.all().delete()
        Shingle.objects.bulk_create(Shingle(hand_in=hand_in, digest=digest) for digest in digests)
    others = Shingle.objects.filter(digest__in=digests).exclude(
        hand_in__in=hand_in.work.hand_ins.values("pk")
    )
    likest = others.values("hand_in").annotate(shared=Count("id")).filter(shared__gte=FEWEST_SHINGLES)
    found = []
    for other in hand_ins.filter(
        pk__in=[one["hand_in"] for one in likest.order_by("-shared")[:MOST_COMPARED]]
    ):
        progress(0.5)
        if theirs := own_words(other):
            (first, first_words), (second, second_words) = sorted([(hand_in.pk, words), (other.pk, theirs)])
            if passages := shared_passages(first_words, second_words):
                found.append(Overlap(first_id=first, second_id=second, passages=list(map(asdict, passages))))

    def save() -> None:
        Overlap.objects.bulk_create(found, ignore_conflicts=True)
        HandIn.objects.filter(pk=hand_in_id).update(compared_at=timezone.now())

    return save


def _catch_up() -> None:
    """Hand-ins from before there was a comparison."""
    waiting = HandIn.objects.filter(compared_at=None).exclude(anchor="")
    enqueue_again(COMPARE.name, list(waiting.values_list("pk", flat=True)), Priority.BULK)


COMPARE = JobKind(HandIn.COMPARING_JOB, _compare)
CATCH_UP = Chore("classroom.compare_older_hand_ins", _catch_up)
