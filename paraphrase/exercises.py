"""Authoring and trying exercises."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from classroom.errors import Refused
from documents import count_words
from jobs.models import Priority
from jobs.queue import Owner, enqueue, jobs_for
from paraphrase.background import RATE_TRIAL
from paraphrase.models import Exercise, Sentence, Trial
from paraphrase.wordings import link_rewordings
from scoring import MAX_PARAPHRASE_CHARS

PARAPHRASE = "paraphrase"
MAX_SENTENCES = 30


def require_ratable(text: str) -> None:
    if len(text) > MAX_PARAPHRASE_CHARS:
        raise Refused(
            f"This is too long: it has {len(text):,} characters, and the most is {MAX_PARAPHRASE_CHARS:,}. "
            "One or two sentences are enough."
        )
    if not count_words(text):
        raise Refused("There are no words yet. Write the sentence your way first.")


def is_ratable(text: str) -> bool:
    return len(text) <= MAX_PARAPHRASE_CHARS and bool(count_words(text))


def sentences_of(exercise_id: int) -> QuerySet[Sentence]:
    return Sentence.objects.filter(exercise=exercise_id, is_retired=False)


def create_exercise(
    owner: User, title: str, sentences: Sequence[str], passage: str = "", kept_terms: Sequence[str] = ()
) -> Exercise:
    return edit_exercise(Exercise(kind=PARAPHRASE, owner=owner), title, sentences, passage, kept_terms)


@transaction.atomic
def edit_exercise(
    exercise: Exercise,
    title: str,
    sentences: Sequence[str],
    passage: str = "",
    kept_terms: Sequence[str] = (),
) -> Exercise:
    """A sentence that stays, comes back or is only reworded keeps its attempts and its model answer."""
    sentences = list(dict.fromkeys(sentences))
    if not 0 < len(sentences) <= MAX_SENTENCES:
        raise Refused(f"Tick or type between 1 and {MAX_SENTENCES} sentences.")
    if too_long := next((text for text in sentences if len(text) > MAX_PARAPHRASE_CHARS), None):
        raise Refused(f"“{too_long[:40]}…” is over {MAX_PARAPHRASE_CHARS:,} characters. Split it up.")
    exercise.title, exercise.passage, exercise.kept_terms = title, passage, list(kept_terms)
    exercise.summary = " ".join(sentences)
    exercise.save()
    before = list(sentences_of(exercise.pk))
    exercise.sentences.update(is_retired=True)
    for position, text in enumerate(sentences):
        current = {"position": position, "is_retired": False, "replaced_by": None}
        exercise.sentences.update_or_create(text=text, defaults=current)
    after = list(sentences_of(exercise.pk))
    link_rewordings([one for one in before if one not in after], [one for one in after if one not in before])
    return exercise


def set_model_answer(sentence: Sentence, text: str) -> None:
    if text:
        require_ratable(text)
    sentence.model_answer = text
    sentence.save(update_fields=["model_answer"])


@transaction.atomic
def try_answer(sentence: Sentence, text: str) -> Trial:
    require_ratable(text)
    jobs_for(RATE_TRIAL.name, *sentence.trials.values_list("pk", flat=True)).delete()
    sentence.trials.all().delete()
    trial = sentence.trials.create(text=text)
    enqueue(RATE_TRIAL.name, trial.pk, Priority.WAITING_USER, Owner(sentence.exercise.owner_id))
    return trial
