"""How far pupils are with each sentence of an exercise."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from classroom.models import Comment, Work
from classroom.work import may_take_back
from paraphrase.answers import answer_of, load_tries
from paraphrase.exercises import is_ratable
from paraphrase.models import Attempt, Sentence, SentenceState
from paraphrase.ratings import RatedAttempt
from paraphrase.wordings import wordings_by_sentence, wordings_of

HELP_AFTER_TRIES = 3


@dataclass(frozen=True)
class Progress:
    work: Work
    sentence: Sentence  # in the wording that this pupil answered, or else the newest
    number: int
    attempts: Sequence[RatedAttempt]
    state: SentenceState
    wordings: Sequence[Sentence] = ()  # the newest last

    @property
    def newest(self) -> Sentence:
        return self.wordings[-1] if self.wordings else self.sentence

    @property
    def is_removed(self) -> bool:
        return self.newest.is_retired

    @property
    def anchor(self) -> str:
        return str(self.sentence.pk)

    @property
    def anchors(self) -> list[str]:
        return [str(one.pk) for one in self.wordings]

    @property
    def last(self) -> RatedAttempt | None:
        return self.attempts[-1] if self.attempts else None

    @cached_property
    def best(self) -> RatedAttempt | None:
        """The answer: what was handed in, or what would be."""
        return answer_of(self.work, self.attempts)

    @property
    def shown(self) -> RatedAttempt | None:
        """The try whose feedback the sentence's page gives."""
        return self.best if self.work.handed_in_at else self.last

    @property
    def other_tries(self) -> list[RatedAttempt]:
        return [one for one in self.attempts if one is not self.shown]

    @property
    def untried_text(self) -> str:
        """What is in the box, if it was never checked or kept."""
        typed = self.state.draft.strip()
        return "" if any(one.text == typed for one in self.attempts) else typed

    @property
    def typed_answer(self) -> str:
        """With no try to go in, what is in the box goes in."""
        return (
            self.untried_text if not self.attempts and self.may_try and is_ratable(self.untried_text) else ""
        )

    @property
    def is_blank(self) -> bool:
        return not (self.attempts or self.typed_answer or self.is_removed)

    @property
    def is_good(self) -> bool:
        return bool(self.best and self.best.is_good)

    @property
    def tries_left(self) -> int | None:
        """A revision has no limit."""
        limit = self.work.assignment.try_limit
        return None if limit is None or self.work.returned_at else max(0, limit - len(self.attempts))

    @property
    def is_done(self) -> bool:
        """As the pupil may know it: held feedback must not show through this."""
        if self.is_removed or not self.work.shows_feedback:
            return bool(self.attempts)
        return self.is_good or self.state.skipped or bool(self.state.defended_id) or self.tries_left == 0

    @property
    def is_to_do(self) -> bool:
        return not (self.is_done or self.is_removed)

    @property
    def offers_help(self) -> bool:
        has_struggled = len(self.attempts) >= HELP_AFTER_TRIES or self.tries_left == 0
        is_settled = self.is_good or self.state.skipped or self.state.defended_id or self.is_removed
        return self.work.shows_feedback and has_struggled and not is_settled

    @cached_property
    def model_answer(self) -> str:
        """Of an unfinished sentence, only once the pupil cannot take the hand-in back."""
        answer = self.sentence.model_answer or self.newest.model_answer
        if not (answer and self.work.shows_feedback):
            return ""
        return answer if self.is_done or (self.work.handed_in_at and not may_take_back(self.work)) else ""

    @property
    def may_try(self) -> bool:
        """Not once the model answer is in view, unless the teacher has asked for a revision."""
        if self.work.handed_in_at or self.is_removed or self.tries_left == 0:
            return False
        return bool(self.work.returned_at) or not self.model_answer

    @property
    def defended(self) -> RatedAttempt | None:
        return next((one for one in self.attempts if one.pk == self.state.defended_id), None)

    @property
    def awaits_teacher(self) -> bool:
        return self.defended is not None and not self.defended.has_reply


def progress_by_work(
    works: Sequence[Work], *, scores_only: bool = False, by_pupil: bool = False
) -> dict[int, list[Progress]]:
    """For works on one exercise, in a fixed number of queries. A class's table needs only the scores.

    A sentence that was removed comes last, and only for the works that have something on it.
    """
    if not works:
        return {}
    sentences = wordings_by_sentence([works[0].assignment.item_id])
    tries = load_tries(works, sentences, by_pupil=by_pupil, scores_only=scores_only)
    states: defaultdict[int, dict[int, SentenceState]] = defaultdict(dict)
    for state in SentenceState.objects.filter(work__in=works):
        states[state.work_id][state.sentence_id] = state
    commented = set(Comment.objects.filter(work__in=works, deleted_at=None).values_list("work", "anchor"))

    def is_listed(one: Progress) -> bool:
        if not one.is_removed or one.attempts or one.state.draft:
            return True
        return any((one.work.pk, anchor) in commented for anchor in one.anchors)

    def progress(work: Work, number: int, wordings: list[Sentence]) -> Progress:
        attempts = tries[work.pk, wordings[-1].pk]
        state = state_among([states[work.pk][one.pk] for one in wordings if one.pk in states[work.pk]])
        met_id = attempts[-1].sentence_id if attempts else state.sentence_id if state.draft else None
        met = next((one for one in wordings if one.pk == met_id), wordings[-1])
        return Progress(work, met, number, attempts, state, wordings)

    return {
        work.pk: [one for at, found in enumerate(sentences, 1) if is_listed(one := progress(work, at, found))]
        for work in works
    }


def state_among(states: Sequence[SentenceState]) -> SentenceState:
    """One box serves all of a sentence's wordings. A merge or an older release may have left several."""
    return max(states, key=lambda one: (one.revision, bool(one.draft), one.pk)) if states else SentenceState()


def progress_of(work: Work, *, by_pupil: bool = False) -> list[Progress]:
    return progress_by_work([work], by_pupil=by_pupil)[work.pk]


def progress_on(work: Work, sentence: Sentence, *, by_pupil: bool = False) -> Progress:
    """`sentence` may be in any of its wordings."""
    found = next((one for one in progress_of(work, by_pupil=by_pupil) if sentence in one.wordings), None)
    return found or Progress(work, sentence, 0, [], SentenceState(), wordings_of(sentence))


def rated_attempt(attempt: Attempt, *, by_pupil: bool = False) -> RatedAttempt:
    tries = load_tries([attempt.work], [[attempt.sentence]], by_pupil=by_pupil, scores_only=False)
    return next(one for one in tries[attempt.work_id, attempt.sentence_id] if one.pk == attempt.pk)
