"""Fits the model that says which sentence answers a point, and how sure that is."""

import io
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from scoring.lab.relevance.answers.fitting import fit_scorecard
from scoring.lab.relevance.evaluation.points import (
    LabelledAnswer,
    PointFigures,
    by_sentence,
    measure_points,
    read_labelled_answers,
)
from scoring.lab.relevance.labelled_answers import (
    DATA_DIR,
    FOLDS,
    TRAINING_DIR,
    fold_of,
    is_kept_for_testing,
    read_answers,
)
from scoring.model_folders import save_model
from scoring.relevance.point_evidence import pair_measures
from scoring.relevance.point_model import KIND, MAP_FILE, SHIPPED_DIR, PointModel, best_sentences
from scoring.text.encoder import DIMENSIONS, Vectors, load_encoder

PAIR = (
    "+cosine -rival_cosine -usual_cosine +expected -rival_expected -usual_expected -topic_cosine"
    " +related_words -rival_related_words +named_words +formula -lacks_formula -rival_formula +hint"
    " -lacks_hint -fragment -scaffolding -opening -closing -echo -bare -announces -many_sentences"
    " -out_of_order"
)
RIGHT = (
    "+fit -claimed -outbid +cosine +expected +related_words +formula +hint -lacks_formula -opening -closing"
    " -echo -bare -announces +free_sentences +out_of_order"
)
PRESENT = "+all_fits -claimed -outbid +free_sentences -no_formula_anywhere +expected +formula +usual_expected"
# Log-odds, chosen by cross-validation, where half of the points have had their answers removed.
THRESHOLDS = {"answered_from": 1.0, "missing_below": -1.5}
MAP_PENALTY = 1.0
OUT_OF_ORDER_EVERY = 5  # pupils keep the order asked less often than these answers do


def train_points(folder: Path = SHIPPED_DIR) -> str:
    """Returns the version."""
    answers = training_answers()
    model, answer_map = fit_points(answers), io.BytesIO()
    np.save(answer_map, model.answer_map.astype(np.float16))
    return save_model(
        folder,
        KIND,
        {MAP_FILE: answer_map.getvalue()},
        {"answers": len(answers), "points": sum(len(answer.answering) for answer in answers)},
        thresholds=THRESHOLDS,
        fitted={name: asdict(getattr(model, name)) for name in ("pair", "right", "present")},
    )


def cross_validate_points() -> PointFigures:
    """Each answer is checked with an answer map that never saw its prompt. The few weights saw them all."""
    answers = training_answers()
    model, maps = fit_points(answers), held_out_maps(answers)
    return measure_points((one, replace(model, answer_map=maps[fold_of(one.prompt)])) for one in answers)


def training_answers() -> list[LabelledAnswer]:
    written = map(by_sentence, read_answers(TRAINING_DIR.glob("points-*.toml")))
    answers = [*written, *read_labelled_answers("train"), *read_labelled_answers("test")]
    return [answer for answer in answers if not is_kept_for_testing(answer.prompt.text)]


def fit_points(answers: Sequence[LabelledAnswer]) -> PointModel:
    maps, whole = held_out_maps(answers), fit_map(answers)
    answers = [*answers, *map(_reversed, answers[::OUT_OF_ORDER_EVERY])]
    rows, labels = [], []
    for answer in answers:
        kept, texts = _usable(answer)
        pairs = pair_measures(list(answer.answering), answer.prompt, texts, maps[fold_of(answer.prompt)])
        for row, answering in enumerate(answer.answering.values()):
            for column, at in enumerate(kept):
                rows.append({name: table[row, column] for name, table in pairs.items()})
                labels.append(at in answering)
    pair = fit_scorecard(rows, labels, PAIR)

    rows, is_right, is_present = [], [], []
    for answer, asked in _whole_and_cut(answers):
        kept, texts = _usable(answer)
        points = list(answer.answering)
        best = best_sentences(points, answer.prompt, texts, maps[fold_of(answer.prompt)], pair)
        for point in asked:
            place, measures = best[points.index(point)]
            rows.append(measures)
            is_right.append(kept[place] in answer.answering[point])
            is_present.append(bool(answer.answering[point]))
    right, present = fit_scorecard(rows, is_right, RIGHT), fit_scorecard(rows, is_present, PRESENT)
    return PointModel(whole, pair, right, present, **THRESHOLDS)


def held_out_maps(answers: Sequence[LabelledAnswer]) -> list[Vectors]:
    return [fit_map([one for one in answers if fold_of(one.prompt) != fold]) for fold in range(FOLDS)]


def fit_map(answers: Sequence[LabelledAnswer]) -> Vectors:
    """Ridge regression from a point to what sets its answer apart from the rest of the essay."""
    encode, points, targets = load_encoder().encode, [], []
    for answer in answers:
        written = encode([sentence.text for sentence in answer.sentences])
        for point, answering in answer.answering.items():
            points.append(point)
            targets.append(written[sorted(answering)].mean(axis=0) - written.mean(axis=0))
    typical = tomllib.loads((DATA_DIR / "typical_answers.toml").read_text(encoding="utf-8"))
    sounds = np.array([encode(sentences).mean(axis=0) for sentences in typical.values()])
    asked, targets = encode([*points, *typical]), [*targets, *(sounds - sounds.mean(axis=0))]
    spread = asked.T @ asked + MAP_PENALTY * np.eye(DIMENSIONS)
    return np.linalg.solve(spread, asked.T @ np.array(targets)).astype(np.float32)


def _reversed(answer: LabelledAnswer) -> LabelledAnswer:
    return replace(answer, answering=dict(reversed(answer.answering.items())))


def _whole_and_cut(answers: Sequence[LabelledAnswer]) -> Iterator[tuple[LabelledAnswer, list[str]]]:
    for answer in answers:
        yield answer, list(answer.answering)
        cut = ((answer.without(point), [point]) for point in answer.answering)
        yield from ((rest, asked) for rest, asked in cut if any(rest.on_topic))


def _usable(answer: LabelledAnswer) -> tuple[list[int], list[str]]:
    kept = [at for at, is_on in enumerate(answer.on_topic) if is_on]
    return kept, [answer.sentences[at].text for at in kept]
