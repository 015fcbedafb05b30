"""Handing an exercise in: the answers that the pupil's list showed, which then never change."""

from collections.abc import Sequence

from django.core import signing
from django.db import transaction

from classroom import work as works
from classroom.errors import Refused
from classroom.models import Work
from paraphrase.models import HandedInAnswer
from paraphrase.progress import Progress, progress_of
from paraphrase.trying import add_attempt

Listing = dict[str, int | str]  # by a sentence's anchor: a try's id, or a text that was only typed


def listing_of(sentences: Sequence[Progress]) -> Listing:
    answers = ((one.anchor, one.best.pk if one.best else one.typed_answer) for one in sentences)
    return {anchor: answer for anchor, answer in answers if answer}


def sign_listing(work: Work, sentences: Sequence[Progress]) -> str:
    """For the page to send back. Signed, or a pupil could write in it an answer that no rule has checked."""
    return signing.dumps(listing_of(sentences), salt=_salt(work), compress=True)


def read_listing(work: Work, signed: str) -> Listing:
    try:
        return signing.loads(signed, salt=_salt(work)) if signed else {}
    except signing.BadSignature as error:
        raise Refused("This page is out of date. Open your answers again, then hand them in.") from error


def _salt(work: Work) -> str:
    return f"paraphrase.listing.{work.pk}"


@transaction.atomic
def hand_in(work: Work, listed: Listing | None = None) -> None:
    """A sentence for which `listed` has nothing goes in as it stands."""
    works.lock(work)
    if work.handed_in_at:
        return
    answers = [_answer_id(one, listed or {}) for one in progress_of(work, by_pupil=True)]
    if not any(answers):
        raise Refused("There are no answers yet.")
    works.note_hand_in(work)
    made = work.hand_ins.latest("id")
    HandedInAnswer.objects.bulk_create(HandedInAnswer(hand_in=made, attempt_id=pk) for pk in answers if pk)


def _answer_id(progress: Progress, listed: Listing) -> int | None:
    choices = [*listed.items(), *listing_of([progress]).items()]
    for anchor, answer in (choice for choice in choices if choice[0] in progress.anchors):
        tried = (one.pk for one in reversed(progress.attempts) if answer in (one.pk, one.text))
        if found := next(tried, None):
            return found
        if isinstance(answer, str):
            return add_attempt(progress, progress.wordings[progress.anchors.index(anchor)], answer).pk
    return None
