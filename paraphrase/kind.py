"""Paraphrase exercises, as `classroom` sees them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from classroom.kinds import Snapshot, Traces, WorkKind
from classroom.library.content import Content, Table
from classroom.models import LibraryItem, Work
from classroom.reports.shapes import Chart, Outcome, Usage
from classroom.spans.span import Place
from jobs.models import Priority
from paraphrase import attempts, drafts, reports
from paraphrase.background import RATE_ATTEMPT, RATE_TRIAL, RESCORE_ATTEMPT
from paraphrase.content import from_data, to_data
from paraphrase.exercises import PARAPHRASE, sentences_of
from paraphrase.models import AnswerVersion, Attempt, Sentence, SentenceState, TeacherRating, Trial
from paraphrase.progress import HELP_AFTER_TRIES, Progress, progress_by_work, progress_of
from paraphrase.ratings import SCORES
from paraphrase.record import record_of
from paraphrase.usage import usage
from scoring import level_of


@dataclass(frozen=True)
class Difficulty:
    """How a class did on one sentence."""

    sentence: Sentence
    number: int
    tried: int
    unsolved: int
    mean_tries: float
    weakest: str  # the rating that most often falls short


class ParaphraseKind(WorkKind[Work, LibraryItem]):
    name = PARAPHRASE
    label = "Say it your way"
    noun = "exercise"
    try_noun = "tries at a sentence"
    new_item_page = "new_exercise"
    item_page = "exercise"
    pupil_page = "practise"
    templates = "paraphrase/classroom"
    starters = Path(__file__).with_name("starters")
    table: Table | None = None
    traces = Traces(
        writing=(Attempt, AnswerVersion),
        trials=(Trial,),
        jobs={Attempt: (RATE_ATTEMPT.name, RESCORE_ATTEMPT.name), Trial: (RATE_TRIAL.name,)},
    )

    def snapshots(self, works: Sequence[Work]) -> dict[int, Snapshot]:
        progress = progress_by_work(works, scores_only=True)
        late = set(drafts.late_words(*works).values_list("state__work", flat=True))
        return {pk: _snapshot(sentences, pk in late) for pk, sentences in progress.items()}

    def overview_context(self, item: LibraryItem, snapshots: Mapping[int, Snapshot]) -> dict[str, Any]:
        tried = defaultdict(list)
        for snapshot in snapshots.values():
            for progress in snapshot.detail:
                if progress.attempts:
                    tried[progress.number].append(progress)
        difficulties = [_difficulty(tried[number]) for number in sorted(tried)]
        removed = [one.sentence for one in difficulties if one.sentence.is_retired]
        difficulties.sort(key=lambda one: (one.unsolved / one.tried, one.mean_tries), reverse=True)
        return {"sentences": [*sentences_of(item.pk), *removed], "difficulties": difficulties}

    def marking_context(self, work: Work, query: Mapping[str, str]) -> dict[str, Any]:
        late = drafts.late_words_by_box(work)
        return {"sentences": progress_of(work), "scores": SCORES, "late_words_by_box": late}

    def charts(self, works: QuerySet[Work]) -> list[Chart]:
        return reports.charts(works)

    def outcomes(self, works: QuerySet[Work]) -> dict[int, Outcome]:
        return reports.outcomes(works)

    def place(self, work: Work, anchor: str) -> Place | None:
        progress = next((one for one in progress_of(work) if anchor in one.anchors), None)
        if progress is None:
            return None
        quote = progress.best.text if progress.best else progress.sentence.text
        return Place(anchor, 0, len(quote), quote)

    def teacher_remarks(self, work: Work) -> Sequence[QuerySet[Any]]:
        return [TeacherRating.objects.filter(attempt__work=work, is_reply=False)]

    def to_data(self, items: Sequence[LibraryItem]) -> dict[int, Content]:
        return to_data(items)

    def from_data(
        self, owner: User, content: Content, priority: Priority = Priority.WAITING_USER
    ) -> LibraryItem:
        return from_data(owner, content)

    def hand_in(self, work: Work) -> None:
        attempts.hand_in(work)

    def asking(self, works: QuerySet[Work]) -> Collection[int]:
        defended = SentenceState.objects.filter(work__in=works, defended__isnull=False)
        return set(defended.exclude(defended__teacher_ratings__is_reply=True).values_list("work", flat=True))

    def record(self, work: Work) -> Sequence[tuple[str, str]]:
        return record_of(work)

    def usage(self) -> Usage:
        return usage()


def _snapshot(sentences: list[Progress], has_late_words: bool) -> Snapshot:
    counted = [one for one in sentences if one.attempts or not one.is_removed]
    rated = [one.best for one in sentences if one.best and one.best.result]
    unfinished = [one for one in sentences if one.attempts and not one.is_done]
    meanings = [one.last.score("semantic") for one in unfinished if one.last and one.last.result]
    return Snapshot(
        progress=f"{sum(one.is_done for one in sentences)} of {len(counted)} sentences",
        is_drifting=any(level_of("semantic", score) == "low" for score in meanings),
        is_stuck=any(len(one.attempts) >= HELP_AFTER_TRIES for one in unfinished),
        has_objection=any(one.awaits_teacher for one in sentences),
        concern=fmean((6 - one.score("quality")) / 5 for one in rated) if rated else 0,
        detail=sentences,
        has_late_words=has_late_words,
        is_finished=not any(one.is_to_do for one in sentences),
    )


def _difficulty(column: list[Progress]) -> Difficulty:
    ratings = (
        rating for progress in column for attempt in progress.attempts for rating in attempt.ratings[:-1]
    )
    shortfalls = Counter(rating.name for rating in ratings if rating.tone == "not_yet")
    return Difficulty(
        sentence=column[0].newest,
        number=column[0].number,
        tried=len(column),
        unsolved=sum(not progress.is_good for progress in column),
        mean_tries=fmean(len(progress.attempts) for progress in column),
        weakest=max(shortfalls, key=shortfalls.__getitem__, default=""),
    )
