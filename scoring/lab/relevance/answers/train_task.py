"""Fits the scorecards that notice an essay which does not answer."""

import io
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from scoring.lab.relevance.answers.fitting import fit_scorecard
from scoring.lab.relevance.labelled_answers import (
    DATA_DIR,
    FOLDS,
    TRAINING_DIR,
    Answer,
    fold_of,
    is_kept_for_testing,
    read_answers,
)
from scoring.model_folders import save_model
from scoring.relevance.scorecard import Scorecard
from scoring.relevance.task.model import KIND, MANNERS_FILE, SHIPPED_DIR, could_be
from scoring.relevance.task.reading import Reading, read
from scoring.relevance.task.signs import Manners, Signs, manner_of, signs_of
from scoring.text.encoder import Vectors, load_encoder
from scoring.text.sentences import split_sentences

DIRECTIONS = {
    "retold": "+restated +in_passage_order +passage_covered +passage_words -comment -prompt_words_met"
    " +no_move",
    "template": "+stock_sentences +bare_sentences -own_words -said -own_vocabulary -fresh_vocabulary +length",
    "one_idea": "+alike +said_before +least_said_before -fresh_words -fresh_vocabulary +sentences"
    " +sentences_with_prompt_words",
    "sprinkled": "+with_prompt_words -without_prompt_words -without_prompt_words_whitened"
    " -own_words_near_prompt +own_words_hang_together +sentences_with_prompt_words +prompt_words_met"
    " +own_words",
    "subject_only": "+prompt_words_unmet +subject_alone +focus_unmet -unmet_words_implied -nearest_sentence"
    " +little_move +little_view +sentences_with_prompt_words -stock_sentences +lists_facts -length",
}
# Log-odds, each chosen so that real essays and weak writers seldom reach it.
NO_FROM = {"retold": 0.0, "template": 0.5, "one_idea": 0.6, "sprinkled": 0.4, "subject_only": 1.5}
GROUP_WEIGHTS = (1, 1.5, 0.7)  # stock, honest and abstract sentences
LOOSENESS = 10.0  # scikit-learn's C; the vectors have unit length, so weights must be large


@dataclass(frozen=True, eq=False)
class Example:
    answer: Answer
    reading: Reading
    signs: Signs  # by manners that were not fitted on this prompt


def train_task(folder: Path = SHIPPED_DIR) -> str:
    """Returns the version."""
    examples = training_examples()
    manners = io.BytesIO()
    np.save(manners, fit_manners([(example.answer, example.reading) for example in examples]))
    kinds = [example.answer.kind for example in examples]
    counts = {finding: kinds.count(finding) for finding in DIRECTIONS}
    return save_model(
        folder,
        KIND,
        {MANNERS_FILE: manners.getvalue()},
        {"non_answers": counts, "honest": len(kinds) - sum(counts.values())},
        thresholds=NO_FROM,
        fitted={finding: asdict(scorecard) for finding, scorecard in fit_findings(examples).items()},
    )


def training_examples() -> list[Example]:
    paths = [path for name in ("answers", "pieces", "essays") for path in (DATA_DIR / name).glob("*.toml")]
    answers = [answer for answer in read_answers(paths) if not is_kept_for_testing(answer.prompt.text)]
    pairs = [(one, read([found.text for found in split_sentences(one.text)], one.prompt)) for one in answers]
    manners = [
        fit_manners([pair for pair in pairs if fold_of(pair[0].prompt) != fold]) for fold in range(FOLDS)
    ]
    return [Example(one, reading, signs_of(reading, manners[fold_of(one.prompt)])) for one, reading in pairs]


def fit_findings(examples: Sequence[Example]) -> dict[str, Scorecard]:
    """Each kind of non-answer against the honest answers; the other kinds may fall on either side."""
    scorecards = {}
    for finding, directions in DIRECTIONS.items():
        rivals = DIRECTIONS.keys() - {finding}
        used = [one for one in examples if one.answer.kind not in rivals and could_be(finding, one.reading)]
        labels = [example.answer.kind == finding for example in used]
        scorecards[finding] = fit_scorecard([example.signs for example in used], labels, directions)
    return scorecards


def fit_manners(pairs: Sequence[tuple[Answer, Reading]]) -> Manners:
    return Manners(_fit_stock(pairs), _fit_facts(pairs))


def _fit_facts(pairs: Sequence[tuple[Answer, Reading]]) -> Vectors:
    used = [
        (manner_of(reading), answer.kind == "subject_only")
        for answer, reading in pairs
        if answer.kind == "subject_only" or (answer.kind not in DIRECTIONS and reading.asked.question.move)
    ]
    fitted = LogisticRegression(C=LOOSENESS, class_weight="balanced", max_iter=500)
    return _as_row(fitted.fit(*zip(*used, strict=True)))


def _fit_stock(pairs: Sequence[tuple[Answer, Reading]]) -> Vectors:
    templates = [reading.vectors for answer, reading in pairs if answer.kind == "template"]
    stock = np.vstack([_listed("stock_sentences.txt"), *templates])
    others = np.vstack([reading.vectors for answer, reading in pairs if answer.kind not in DIRECTIONS])
    # Most honest sentences are concrete. Without the third group, every abstract sentence would look empty.
    groups = [stock, others, _listed("abstract_sentences.txt")]
    sizes = [len(group) for group in groups]
    weights = np.repeat(len(stock) * np.array(GROUP_WEIGHTS) / sizes, sizes)
    fitted = LogisticRegression(C=LOOSENESS, max_iter=500)
    fitted.fit(np.vstack(groups), np.repeat([True, False, False], sizes), sample_weight=weights)
    return _as_row(fitted)


def _as_row(fitted: LogisticRegression) -> Vectors:
    return np.append(fitted.coef_[0], fitted.intercept_).astype(np.float32)


def _listed(name: str) -> Vectors:
    return load_encoder().encode((TRAINING_DIR / name).read_text(encoding="utf-8").splitlines()[1:])
