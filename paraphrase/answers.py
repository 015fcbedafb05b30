"""Which of a pupil's tries is the answer. Pages, the class's table and the reports all ask here."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from classroom.models import Work
from classroom.spans.span import Layer, Span
from classroom.spans.visibility import pupil_sees
from paraphrase.models import Attempt, AttemptResult, HandedInAnswer, Sentence, SentenceState, TeacherRating
from paraphrase.ratings import RatedAttempt
from scoring import DIMENSIONS, level_of

Tries = defaultdict[tuple[int, int], list[RatedAttempt]]


def answer_among(tries: Sequence[RatedAttempt], *, is_test: bool, is_handed_in: bool) -> RatedAttempt | None:
    """What was handed in; until then the best. In a test, where the pupil sees no rating, the last."""
    if not tries:
        return None
    if is_handed_in and any(one.hand_in_id for one in tries):
        return max(tries, key=lambda one: one.hand_in_id)
    if is_test:
        return tries[-1]
    best = tries[0]
    for later in tries[1:]:
        to_beat = _highest_overall(best, since=later.made_at)
        # While the newest waits to be rated, it is likelier to be right than a try that fell short.
        is_awaited = later is tries[-1] and not later.result and level_of("quality", to_beat) != "high"
        if later.is_defended or is_awaited or _highest_overall(later) >= to_beat:
            best = later
    return best


def answer_of(work: Work, tries: Sequence[RatedAttempt]) -> RatedAttempt | None:
    return answer_among(tries, is_test=work.assignment.holds_feedback, is_handed_in=bool(work.handed_in_at))


def _highest_overall(attempt: RatedAttempt, since: datetime | None = None) -> float:
    """So a teacher who lowers an answer does not swap it for another, though a try made after that can."""
    if not attempt.given:
        return attempt.score("quality")
    scores: dict[str, int] = {}
    overalls = [replace(attempt, teacher_scores={}).score("quality")]
    for rating in attempt.given:
        scores = scores | {rating.dimension: rating.score}
        if since and rating.created_at < since:
            overalls.clear()
        overalls.append(replace(attempt, teacher_scores=scores).score("quality"))
    return max(overalls)


def load_tries(
    works: Sequence[Work], sentences: Sequence[Sequence[Sentence]], *, by_pupil: bool, scores_only: bool
) -> Tries:
    """By work and the sentence's newest wording, oldest first, in a fixed number of queries.

    `sentences` has each one's wordings. With `by_pupil`, nothing is loaded that the pupil may not see yet.
    """
    by_id = {work.pk: work for work in works}
    wordings = {one.pk: (one, found[-1].pk) for found in sentences for one in found}
    stored = Attempt.objects.filter(work__in=works)
    rows: Any = AttemptResult.objects.filter(attempt__in=stored).order_by("id")
    if scores_only:  # a class has thousands, and plain rows are read several times as fast
        rows = rows.values_list("attempt_id", "finding", *DIMENSIONS, named=True)
    results = {row.attempt_id: row for row in rows}
    given = defaultdict(list)
    for rating in TeacherRating.objects.filter(attempt__in=stored):
        given[rating.attempt_id].append(rating)
    handed_in = HandedInAnswer.objects.filter(attempt__in=stored).order_by("hand_in_id")
    hand_ins = dict(handed_in.values_list("attempt", "hand_in"))
    defended = set(SentenceState.objects.filter(defended__in=stored).values_list("defended", flat=True))
    held = {work.pk for work in works if by_pupil and not pupil_sees(work, Span(0, 0, Layer.RATING))}

    tries: Tries = defaultdict(list)
    attempts = stored.order_by("id").values_list("pk", "work", "sentence", "text", "created_at")
    for pk, work_id, sentence_id, text, made_at in attempts:
        if sentence_id not in wordings:
            continue  # a sentence that was added since `sentences` was read
        sentence, newest_id = wordings[sentence_id]
        seen = [one for one in given.get(pk, ()) if not by_pupil or _pupil_sees(by_id[work_id], one)]
        tries[work_id, newest_id].append(
            RatedAttempt(
                sentence.text,
                text,
                None if work_id in held else results.get(pk),
                {one.dimension: one.score for one in seen},
                pk,
                sentence_id=sentence_id,
                made_at=made_at,
                given=seen,
                is_defended=pk in defended,
                hand_in_id=hand_ins.get(pk, 0),
            )
        )
    return tries


def _pupil_sees(work: Work, rating: TeacherRating) -> bool:
    """A rating is passed on as an added highlight is."""
    remark = Span(0, 0, Layer.CORRECTION, "added", shared_at=rating.shared_at)
    return pupil_sees(work, remark) and pupil_sees(work, Span(0, 0, Layer.RATING))
