"""How far pupils are with each sentence of an exercise."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from classroom.models import Work
from paraphrase.exercises import sentences_of
from paraphrase.models import Attempt, AttemptResult, Sentence, SentenceState, TeacherRating
from paraphrase.ratings import RatedAttempt
from scoring import DIMENSIONS

HELP_AFTER_TRIES = 3


@dataclass(frozen=True)
class Progress:
    work: Work
    sentence: Sentence
    number: int
    attempts: Sequence[RatedAttempt]
    state: SentenceState

    @property
    def anchor(self) -> str:
        return str(self.sentence.pk)

    @property
    def last(self) -> RatedAttempt | None:
        return self.attempts[-1] if self.attempts else None

    @cached_property
    def best(self) -> RatedAttempt | None:
        """What is handed in. In a test it is the last answer, since the pupil cannot know the best."""
        if self.work.assignment.holds_feedback:
            return self.last
        return max(reversed(self.attempts), key=lambda one: one.score("quality"), default=None)

    @property
    def is_good(self) -> bool:
        return bool(self.best and self.best.is_good)

    @property
    def tries_left(self) -> int | None:
        """A try counts once it has given feedback. A revision has no limit."""
        limit = self.work.assignment.try_limit
        if limit is None or self.work.returned_at or not self.work.shows_feedback:
            return None
        return max(0, limit - len(self.attempts))

    @property
    def is_done(self) -> bool:
        """As the pupil may know it: held feedback must not show through this."""
        if not self.work.shows_feedback:
            return bool(self.attempts)
        return self.is_good or self.state.skipped or bool(self.state.defended_id) or self.tries_left == 0

    @property
    def offers_help(self) -> bool:
        has_struggled = len(self.attempts) >= HELP_AFTER_TRIES or self.tries_left == 0
        is_settled = self.is_good or self.state.skipped or self.state.defended_id
        return self.work.shows_feedback and has_struggled and not is_settled

    @property
    def model_answer(self) -> str:
        is_over = self.is_done or self.work.handed_in_at
        return self.sentence.model_answer if is_over and self.work.shows_feedback else ""

    @property
    def may_try(self) -> bool:
        """Not once the model answer is in view, unless the teacher has asked for a revision."""
        has_seen_answer = self.model_answer and not self.work.returned_at
        return not (self.work.handed_in_at or has_seen_answer or self.tries_left == 0)

    @property
    def defended(self) -> RatedAttempt | None:
        return next((one for one in self.attempts if one.pk == self.state.defended_id), None)

    @property
    def awaits_teacher(self) -> bool:
        return self.defended is not None and not self.defended.teacher_scores


def progress_by_work(works: Sequence[Work], *, scores_only: bool = False) -> dict[int, list[Progress]]:
    """For works on one exercise, in a fixed number of queries. A class's table needs only the scores."""
    if not works:
        return {}
    sentences = {sentence.pk: sentence for sentence in sentences_of(works[0].assignment.item_id)}
    states = {(one.work_id, one.sentence_id): one for one in SentenceState.objects.filter(work__in=works)}
    attempts = _rated_attempts(works, sentences, scores_only)
    return {
        work.pk: [
            Progress(
                work, sentence, number, attempts[work.pk, pk], states.get((work.pk, pk)) or SentenceState()
            )
            for number, (pk, sentence) in enumerate(sentences.items(), start=1)
        ]
        for work in works
    }


def _rated_attempts(
    works: Sequence[Work], sentences: dict[int, Sentence], scores_only: bool
) -> defaultdict[tuple[int, int], list[RatedAttempt]]:
    """By work and sentence, oldest first. Joined here, as a prefetch builds two querysets an attempt."""
    stored = Attempt.objects.filter(work__in=works, sentence__in=sentences)
    rows = AttemptResult.objects.filter(attempt__in=stored).order_by("id")
    results = {one.attempt_id: one for one in (rows.only("attempt", *DIMENSIONS) if scores_only else rows)}
    scores: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for rating in TeacherRating.objects.filter(attempt__in=stored):
        scores[rating.attempt_id][rating.dimension] = rating.score
    attempts = defaultdict(list)
    for pk, work_id, sentence_id, text in stored.order_by("id").values_list("pk", "work", "sentence", "text"):
        rated = RatedAttempt(sentences[sentence_id].text, text, results.get(pk), scores[pk], pk)
        attempts[work_id, sentence_id].append(rated)
    return attempts


def progress_of(work: Work) -> list[Progress]:
    return progress_by_work([work])[work.pk]


def progress_on(work: Work, sentence: Sentence) -> Progress:
    return next(progress for progress in progress_of(work) if progress.sentence == sentence)


def rated_attempt(attempt: Attempt) -> RatedAttempt:
    """Also for a sentence that has since been retired."""
    tries = _rated_attempts([attempt.work], {attempt.sentence_id: attempt.sentence}, scores_only=False)
    return next(one for one in tries[attempt.work_id, attempt.sentence_id] if one.pk == attempt.pk)
