"""What a pupil does in an exercise, and a teacher's own ratings."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from classroom import work as works
from classroom.autosave import Edit
from classroom.errors import Refused
from classroom.marking import sharing_time
from classroom.models import Work
from classroom.queueing import require_room_in_queue
from jobs.queue import jobs_for, retry
from paraphrase.background import RATE_ATTEMPT
from paraphrase.drafts import box_of, save_draft
from paraphrase.exercises import require_ratable
from paraphrase.handing_in import hand_in as hand_in
from paraphrase.models import Attempt, Sentence, SentenceState, TeacherRating
from paraphrase.progress import progress_on
from paraphrase.ratings import SCORES
from paraphrase.trying import add_attempt
from scoring import DIMENSIONS


def save_answer(work: Work, sentence: Sentence, text: str) -> None:
    """Puts a text in the answer box, whatever was there. It uses no try."""
    save_draft(work, sentence, Edit(text, base_revision=0))


@transaction.atomic
def attempt(work: Work, sentence: Sentence, text: str) -> Attempt:
    """The same answer again uses no try."""
    works.lock(work)
    works.require_open(work)
    require_ratable(text := text.strip())
    progress = progress_on(work, sentence, by_pupil=True)
    if progress.last and (progress.last.text, progress.last.sentence_id) == (text, sentence.pk):
        retry(jobs_for(RATE_ATTEMPT.name, progress.last.pk))
        return work.attempts.get(pk=progress.last.pk)
    if progress.is_removed:
        raise Refused("Your teacher has taken this sentence out. Go on to the next one.")
    if not progress.may_try:
        raise Refused("You have finished this sentence. Go on to the next one.")
    require_room_in_queue(work)
    _set_state(work, sentence, skipped=False)
    works.note_activity(work)
    return add_attempt(progress, sentence, text)


@transaction.atomic
def take_help(work: Work, sentence: Sentence, choice: str) -> None:
    """`choice` is hint, skip or defend."""
    works.lock(work)
    works.require_open(work)
    progress = progress_on(work, sentence, by_pupil=True)
    if not (progress.offers_help and progress.last):
        raise Refused("Have a few tries first.")
    changes: dict[str, dict[str, Any]] = {
        "hint": {"took_hint": True},
        "skip": {"skipped": True},
        "defend": {"defended_id": progress.last.pk},
    }
    if choice not in changes:
        raise Refused("Choose a hint, skip it, or tell your teacher.")
    _set_state(work, sentence, **changes[choice])
    works.note_activity(work)


def _set_state(work: Work, sentence: Sentence, **values: Any) -> None:
    SentenceState.objects.filter(pk=box_of(work, sentence).pk).update(**values)


def rate(rated: Attempt, teacher: User, dimension: str, score: int) -> None:
    """`score` is on the paper's scale, where a lexical or syntactic 6 means the same as the source."""
    if dimension not in DIMENSIONS or score not in SCORES:
        raise Refused("Choose one of the four ratings, and a score from 1 to 6.")
    add_ratings(rated, teacher, {dimension: score})


@transaction.atomic
def add_ratings(rated: Attempt, teacher: User, scores: Mapping[Any, int], *, is_blind: bool = False) -> None:
    """They wait for the return or the release, unless they answer “I think mine is right”."""
    works.lock(work := rated.work)
    is_reply = work.sentence_states.filter(defended=rated).exists()
    shared_at = timezone.now() if is_reply else sharing_time(work)
    if is_reply:
        rated.teacher_ratings.filter(shared_at=None).update(shared_at=shared_at, is_reply=True)
    facts = {"teacher": teacher, "is_blind": is_blind, "is_reply": is_reply, "shared_at": shared_at}
    TeacherRating.objects.bulk_create(
        TeacherRating(attempt=rated, dimension=name, score=score, **facts) for name, score in scores.items()
    )
