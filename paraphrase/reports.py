"""What paraphrase exercises add to the class report and to a pupil's progress."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from django.db.models import QuerySet

from classroom.models import Work
from classroom.reports.shapes import Bar, Chart, Entry, Outcome, tally
from paraphrase.models import AttemptResult, TeacherRating
from paraphrase.ratings import NAMES, NO_RESTATEMENT_BELOW, SCORES, SIMILARITIES, as_skill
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

    @cached_property
    def answers(self) -> list[Scores]:
        """Those that count, chosen as `Progress.best` does."""
        if self.is_test:
            return [tries[-1] for tries in self.sentences]
        return [max(reversed(tries), key=lambda one: one["quality"]) for tries in self.sentences]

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


def practices(works: QuerySet[Work]) -> dict[int, Practice]:
    """By work id. Reads scores alone: a class has thousands of attempts."""
    results = AttemptResult.objects.filter(attempt__work__in=works, attempt__sentence__is_retired=False)
    rows = results.order_by("attempt", "id").values_list(
        "attempt__work", "attempt__sentence", "attempt", *DIMENSIONS
    )
    scores: dict[int, Scores] = {}
    tries: defaultdict[int, defaultdict[int, list[Scores]]] = defaultdict(lambda: defaultdict(list))
    for work_id, sentence_id, attempt_id, *values in rows:
        if attempt_id not in scores:
            tries[work_id][sentence_id].append(scores.setdefault(attempt_id, {}))
        scores[attempt_id].update(zip(DIMENSIONS, values, strict=True))  # the newest result counts
    ratings = TeacherRating.objects.filter(attempt__work__in=works).order_by("id")
    for attempt_id, dimension, score in ratings.values_list("attempt", "dimension", "score"):
        scores.get(attempt_id, {})[dimension] = score
    tests = set(works.filter(assignment__holds_feedback=True).values_list("pk", flat=True))
    return {pk: Practice(list(sentences.values()), pk in tests) for pk, sentences in tries.items()}


def charts(works: QuerySet[Work]) -> list[Chart]:
    found = practices(works)
    skills = Chart(
        "skills",
        "Paraphrase skills",
        "The average of pupils' best answers, from 1 to 6. More is better, and your own ratings count.",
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
    return level_of(dimension, as_skill(dimension, skill)) == ("low" if dimension in SIMILARITIES else "high")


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
    return {pk: _outcome(practice) for pk, practice in practices(works).items()}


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
