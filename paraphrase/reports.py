"""What paraphrase exercises add to the class report and to a pupil's progress."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from django.db.models import QuerySet

from classroom.models import Work
from classroom.reports.shapes import Bar, Chart, Entry, Outcome, tally
from paraphrase.answers import answer_among, answer_of, load_tries
from paraphrase.models import AttemptResult
from paraphrase.overruling import is_met
from paraphrase.ratings import NAMES, NO_RESTATEMENT_BELOW, SCORES, SIMILARITIES, RatedAttempt, as_skill
from paraphrase.wordings import wordings_by_sentence
from scoring import DIMENSIONS, HIGH_FROM, Dimension, level_of

SKILLS: dict[Dimension, str] = {
    "semantic": "Keeping the meaning",
    "lexical": "Using your own words",
    "syntactic": "Building a new sentence",
}
CLEAR_CHANGE = 0.5  # half a step of the six-point scale
CHANGES = {
    "improved": ("Improved", "good"),
    "same": ("About the same", "attention"),
    "slipped": ("Slipped", "bad"),
}

Scores = dict[str, float]  # one rated attempt's, by dimension


@dataclass(frozen=True)
class Practice:
    """One work's rated attempts, sentence by sentence and oldest first."""

    sentences: list[list[Scores]]
    is_test: bool
    chosen: list[Scores] | None = None  # where more than the scores decides which count

    @cached_property
    def answers(self) -> list[Scores]:
        """Those that count."""
        if self.chosen is not None:
            return self.chosen
        rated = ([RatedAttempt("", "", AttemptResult(**one)) for one in tries] for tries in self.sentences)
        return _scores([answer_among(tries, is_test=self.is_test, is_handed_in=False) for tries in rated])

    def skill(self, dimension: str) -> float | None:
        """1 to 6, and more is better. New words earn nothing in an answer about something else."""
        scores = [
            one[dimension]
            for one in self.answers
            if dimension not in SIMILARITIES
            or one["semantic"] >= NO_RESTATEMENT_BELOW
            or one[dimension] >= HIGH_FROM
        ]
        return as_skill(dimension, fmean(scores)) if scores else None

    @cached_property
    def first_and_last(self) -> tuple[float, float] | None:
        """Overall, on sentences tried again. The best try in place of the last could never show a slip."""
        retried = [tries for tries in self.sentences if len(tries) > 1]
        if not retried:
            return None
        return fmean([one[0]["quality"] for one in retried]), fmean([one[-1]["quality"] for one in retried])

    @property
    def change(self) -> str | None:
        if self.first_and_last is None:
            return None
        first, last = self.first_and_last
        return "same" if abs(last - first) < CLEAR_CHANGE else "improved" if last > first else "slipped"


def _scores(attempts: Iterable[RatedAttempt | None]) -> list[Scores]:
    return [{name: one.score(name) for name in DIMENSIONS} for one in attempts if one and one.result]


def practices(works: QuerySet[Work], *, by_pupil: bool = False) -> dict[int, Practice]:
    """By work id."""
    listed = {work.pk: work for work in works.select_related(None).select_related("assignment")}
    sentences = wordings_by_sentence({work.assignment.item_id for work in listed.values()})
    loaded = load_tries(list(listed.values()), sentences, by_pupil=by_pupil, scores_only=True)
    by_work = defaultdict(list)
    for (work_id, _), tries in loaded.items():
        if any(one.result for one in tries):
            by_work[work_id].append(tries)
    return {
        pk: Practice(
            [_scores(tries) for tries in found],
            listed[pk].assignment.holds_feedback,
            _scores(answer_of(listed[pk], tries) for tries in found),
        )
        for pk, found in by_work.items()
    }


def charts(works: QuerySet[Work]) -> list[Chart]:
    found = practices(works)
    skills = Chart(
        "skills",
        "Paraphrase skills",
        "The average of pupils' answers, from 1 to 6. More is better, and your own ratings count.",
        [bar for dimension in SKILLS if (bar := _skill_bar(dimension, found))],
        "This fills in when pupils try a paraphrase exercise.",
    )
    return [skills, _improvement(found)]


def _skill_bar(dimension: Dimension, found: dict[int, Practice]) -> Bar | None:
    skills = {pk: skill for pk, one in found.items() if (skill := one.skill(dimension)) is not None}
    if not skills:
        return None
    entries = [Entry(pk, _out_of_six(skill), not _is_shown(dimension, skill)) for pk, skill in skills.items()]
    mean, weak = fmean(skills.values()), sum(entry.needs_help for entry in entries)
    return Bar(
        key=dimension,
        label=NAMES[dimension],
        share=mean / SCORES[-1],
        figure=_out_of_six(mean),
        entries=entries,
        tone="good" if _is_shown(dimension, mean) else "attention",
        detail=f"Needs help in {weak} of {len(entries)}" if weak else "",
    )


def _is_shown(dimension: Dimension, skill: float) -> bool:
    return is_met(dimension, as_skill(dimension, skill))


def _out_of_six(skill: float) -> str:
    return f"{skill:.1f} out of {SCORES[-1]}"


def _improvement(found: dict[int, Practice]) -> Chart:
    entries = defaultdict(list)
    for pk, practice in found.items():
        if practice.change and practice.first_and_last:
            first, last = practice.first_and_last
            entries[practice.change].append(Entry(pk, f"Overall, from {first:.1f} to {_out_of_six(last)}"))
    return Chart(
        "tries",
        "From first try to last",
        "Exercises in which a pupil tried a sentence again, by the overall rating.",
        tally(CHANGES, entries),
        "This fills in when pupils try a sentence again.",
    )


def outcomes(works: QuerySet[Work]) -> dict[int, Outcome]:
    """These reach pupils and their families, so a rating that is not passed on yet has no part in them."""
    return {pk: _outcome(practice) for pk, practice in practices(works, by_pupil=True).items()}


def _outcome(practice: Practice) -> Outcome:
    skills = {
        name: _is_shown(dimension, skill)
        for dimension, name in SKILLS.items()
        if (skill := practice.skill(dimension)) is not None
    }
    has_improved = practice.change == "improved"
    has_good = any(level_of("quality", one["quality"]) == "high" for one in practice.answers)
    praise = "Better after trying again" if has_improved else "Found a new way to say it" if has_good else ""
    return Outcome(praise=praise, has_improved=has_improved, skills=skills)
