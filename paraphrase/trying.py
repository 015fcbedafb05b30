"""Storing a try, with the model answers that it could have been copied from."""

from collections.abc import Iterable

from classroom.queueing import owner_of
from jobs.models import Priority
from jobs.queue import enqueue
from paraphrase.background import RATE_ATTEMPT
from paraphrase.drafts import box_of
from paraphrase.models import Attempt, Sentence, SentenceState
from paraphrase.progress import Progress
from paraphrase.wordings import model_answers_in


def add_attempt(progress: Progress, sentence: Sentence, text: str) -> Attempt:
    work = progress.work
    added = work.attempts.create(
        sentence=sentence,
        text=text,
        kept_terms=sentence.exercise.kept_terms,
        model_answers=model_answers_in(progress.wordings) if _could_have_seen_answer(progress) else [],
    )
    priority = Priority.WAITING_USER if work.shows_feedback else Priority.HANDED_IN
    enqueue(RATE_ATTEMPT.name, added.pk, priority, owner_of(work), len(text))
    return added


def _could_have_seen_answer(progress: Progress) -> bool:
    """A pupil who hits on the teacher's wording unaided is no copier."""
    work = progress.work
    if progress.model_answer or work.returned_at or (work.shows_feedback and work.hand_ins.exists()):
        return True
    boxes = SentenceState.objects.filter(work__pupil=work.pupil_id, sentence__in=progress.wordings)
    return boxes.filter(saw_model_answer=True).exists()  # also when the exercise was set before


def note_model_answers_shown(sentences: Iterable[Progress]) -> None:
    for one in sentences:
        if one.model_answer and not one.state.saw_model_answer:
            SentenceState.objects.filter(pk=box_of(one.work, one.sentence).pk).update(saw_model_answer=True)
