"""What a pupil does in an exercise, and a teacher's own ratings."""

from typing import Any

from django.db import transaction

from accounts.models import User
from classroom import work as works
from classroom.errors import Refused
from classroom.models import Work
from jobs.models import Priority
from jobs.queue import enqueue, jobs_for, retry
from paraphrase.background import RATE_ATTEMPT
from paraphrase.exercises import require_ratable
from paraphrase.models import Attempt, Sentence
from paraphrase.progress import progress_of, progress_on
from paraphrase.ratings import SCORES
from scoring import DIMENSIONS


@transaction.atomic
def save_answer(work: Work, sentence: Sentence, text: str) -> None:
    """Keeps what is in the answer box. It uses no try."""
    works.lock(work)
    _set_state(work, sentence, draft=text)
    if not work.handed_in_at:
        works.note_activity(work)


@transaction.atomic
def attempt(work: Work, sentence: Sentence, text: str) -> Attempt:
    """The same answer again uses no try."""
    works.lock(work)
    works.require_open(work)
    require_ratable(text := text.strip())
    last = work.attempts.filter(sentence=sentence).order_by("id").last()
    if last and last.text == text:
        retry(jobs_for(RATE_ATTEMPT.name, last.pk))
        return last
    if not progress_on(work, sentence).may_try:
        raise Refused("You have finished this sentence. Go on to the next one.")
    _set_state(work, sentence, skipped=False)
    works.note_activity(work)
    return _add_attempt(work, sentence, text)


def _add_attempt(work: Work, sentence: Sentence, text: str) -> Attempt:
    added = work.attempts.create(sentence=sentence, text=text, kept_terms=sentence.exercise.kept_terms)
    enqueue(RATE_ATTEMPT.name, added.pk, Priority.WAITING_USER if work.shows_feedback else Priority.HANDED_IN)
    return added


@transaction.atomic
def take_help(work: Work, sentence: Sentence, choice: str) -> None:
    """`choice` is hint, skip or defend."""
    works.lock(work)
    works.require_open(work)
    progress = progress_on(work, sentence)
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
    work.sentence_states.update_or_create(sentence=sentence, defaults=values)


@transaction.atomic
def hand_in(work: Work) -> None:
    """An answer that was typed but never checked goes in too."""
    works.lock(work)
    if work.handed_in_at:
        return
    for progress in progress_of(work):
        typed = progress.state.draft.strip()
        if progress.may_try and typed not in (one.text for one in progress.attempts) and _is_ratable(typed):
            _add_attempt(work, progress.sentence, typed)
    if not work.attempts.exists():
        raise Refused("There are no answers yet.")
    works.note_hand_in(work)


def _is_ratable(text: str) -> bool:
    try:
        require_ratable(text)
    except Refused:
        return False
    return True


def rate(rated: Attempt, teacher: User, dimension: str, score: int) -> None:
    """`score` is on the paper's scale, where a lexical or syntactic 6 means the same as the source."""
    if dimension not in DIMENSIONS or score not in SCORES:
        raise Refused("Choose one of the four ratings, and a score from 1 to 6.")
    rated.teacher_ratings.create(teacher=teacher, dimension=dimension, score=score)
