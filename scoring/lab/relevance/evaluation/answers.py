"""Measures `answers_task` as a pupil meets it, through the whole analysis."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from scoring.lab.relevance.evaluation.corpora import EssayCorpus
from scoring.lab.relevance.labelled_answers import FROZEN_DIR, Answer, read_answers
from scoring.relevance.analysis import analyse_essay
from scoring.relevance.results import Prompt, TaskResult

FROZEN_FILES = ("non_answers", "weak", "evidence", "exams")
ALL_NON_ANSWERS = "all non-answers"
NON_ANSWERS = ("sprinkled", "subject_only", "one_idea", "template", "retold")


@dataclass(frozen=True)
class AnswerFigures:
    essays: int
    percent: dict[str, float]  # with yes, unsure and no
    findings: dict[str, int]  # of those with no


def frozen_answers() -> list[Answer]:
    return read_answers(FROZEN_DIR / f"{name}.toml" for name in FROZEN_FILES)


def corpus_answers(corpus: EssayCorpus, limit: int | None = None, seed: int = 0) -> list[Answer]:
    essays = corpus.sample(limit, seed)
    return [Answer(Prompt(corpus.prompts[essay.prompt_id]), corpus.name, essay.text) for essay in essays]


def evaluate_answers(answers: Iterable[Answer]) -> dict[str, AnswerFigures]:
    """By kind of essay."""
    results = defaultdict(list)
    for answer in answers:
        task = analyse_essay(answer.text, answer.prompt).task
        results[answer.kind].append(task)
        if answer.kind in NON_ANSWERS:
            results[ALL_NON_ANSWERS].append(task)
    return {kind: _figures(tasks) for kind, tasks in sorted(results.items())}


def _figures(tasks: list[TaskResult]) -> AnswerFigures:
    counts = Counter(task.answers for task in tasks)
    return AnswerFigures(
        len(tasks),
        {answers: round(100 * counts[answers] / len(tasks), 1) for answers in ("yes", "unsure", "no")},
        dict(Counter(task.finding for task in tasks if task.answers == "no")),
    )
