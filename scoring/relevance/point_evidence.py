"""Measures of how well each sentence (a column) answers each point (a row)."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from documents.words import count_words, fold
from scoring.relevance.judge.space import unit
from scoring.relevance.judge.style import is_scaffolding
from scoring.relevance.point_cues import ANNOUNCES, cues_of
from scoring.relevance.results import Prompt
from scoring.relevance.task.reading import stock_stems, vectors_of, word_table
from scoring.relevance.topic import topic_text
from scoring.text.encoder import Vectors, load_encoder

Table = NDArray[np.floating]

FULL_SENTENCE_WORDS = 7
ROOMY_WORDS = 20  # such a sentence may well answer two points
USUAL_RIVAL_COSINE = 0.15  # stands in where there is only one point
UNRELATED_WORDS = 0.3  # the cosine of two words that have nothing to do with each other

_REQUEST = re.compile(
    r"^(?:say|tell|explain|describe|mention|suggest|ask|give|name|include|discuss|write|make|comment|refer"
    r"|add)\b"
)


def pair_measures(
    points: Sequence[str], prompt: Prompt, texts: Sequence[str], answer_map: Vectors
) -> dict[str, Table]:
    """`answer_map` turns a point's vector into that of a typical answer."""
    encode = load_encoder().encode
    asked, written = encode(points), encode(texts)
    cosines, expected = asked @ written.T, unit(asked @ answer_map) @ written.T
    related, named = _word_matches(points, texts)
    formula, lacks_formula, hint, lacks_hint = _cue_matches(points, texts)
    echo, bare = _borrowing(prompt, texts)
    is_plain = formula == 0  # "Thank you!" is all that a thank-you needs, wherever it stands
    lengths = np.array([count_words(text) for text in texts])
    measures = {
        "cosine": cosines,
        "rival_cosine": best_rival(cosines, USUAL_RIVAL_COSINE),
        "usual_cosine": cosines.mean(axis=1, keepdims=True),
        "expected": expected,
        "rival_expected": best_rival(expected, USUAL_RIVAL_COSINE),
        "usual_expected": expected.mean(axis=1, keepdims=True),
        "topic_cosine": written @ encode([topic_text(prompt.text)])[0],
        "related_words": related,
        "rival_related_words": best_rival(related, 0),
        "named_words": named,
        "formula": formula,
        "lacks_formula": lacks_formula,
        "rival_formula": best_rival(formula, 0),
        "hint": hint,
        "lacks_hint": lacks_hint,
        "fragment": np.maximum(0, 1 - lengths / FULL_SENTENCE_WORDS),
        "echo": echo,
        "bare": bare * is_plain,
        "announces": np.array([bool(ANNOUNCES.search(fold(text))) for text in texts]),
        "closing": (np.arange(len(texts)) == np.flatnonzero(lengths >= lengths.max() / 4)[-1]) & is_plain,
        "many_sentences": np.log(np.array(len(texts))),
        "roomy": lengths >= ROOMY_WORDS,
        "scaffolding": np.array([is_scaffolding(text) for text in texts]) & is_plain,
        "opening": (np.arange(len(texts)) == np.argmax(lengths > FULL_SENTENCE_WORDS / 2)) & is_plain,
        "out_of_order": np.abs(_places(len(points))[:, None] - _places(len(texts))),
    }
    return {name: np.broadcast_to(table, cosines.shape).astype(float) for name, table in measures.items()}


def point_measures(pairs: dict[str, Table], fit: Table, point: int, sentence: int) -> dict[str, float]:
    """What speaks for and against one sentence, now that every pair has a `fit` in log-odds."""
    rivals = np.delete(fit, point, axis=0)
    claimed = np.zeros(fit.shape[1], dtype=bool)
    claimed[rivals.argmax(axis=1)] = True
    is_roomy = pairs["roomy"][point] > 0
    claimed &= ~is_roomy
    is_free = is_roomy | (
        ~claimed & (best_rival(fit, -np.inf)[point] < 0) & (pairs["scaffolding"][point] == 0)
    )
    return {name: float(table[point, sentence]) for name, table in pairs.items()} | {
        "fit": float(fit[point, sentence]),
        "all_fits": float(np.logaddexp.reduce(fit[point])),
        "claimed": float(claimed[sentence]),
        "outbid": float(max(0, rivals[:, sentence].max(initial=-np.inf) - fit[point, sentence])),
        "free_sentences": float(np.log1p(min(is_free.sum(), 6))),
        "no_formula_anywhere": float(pairs["lacks_formula"][point].min()),
    }


def best_rival(table: Table, alone: float) -> Table:
    if len(table) == 1:
        return np.full(table.shape, alone)
    return np.array([np.delete(table, row, axis=0).max(axis=0) for row in range(len(table))])


def _borrowing(prompt: Prompt, texts: Sequence[str]) -> tuple[Table, Table]:
    """The share of each sentence's words that are the prompt's, and how few are the pupil's own."""
    given = {term.stem for term in word_table().terms(prompt.text)}
    stems = [{term.stem for term in word_table().terms(text)} for text in texts]
    own = np.array([len(found - given - stock_stems()) for found in stems])
    return np.array([len(found & given) / (len(found) + 1) for found in stems]), 1 / (1 + own)


def _word_matches(points: Sequence[str], texts: Sequence[str]) -> tuple[Table, Table]:
    """How near a sentence's words come to the point's, and the share of the point's that it has."""
    table = word_table()
    written = [table.terms(text) for text in texts]
    related, named = np.zeros((2, len(points), len(texts)))
    for row, point in enumerate(points):
        if wanted := table.terms(_REQUEST.sub("", fold(point))):
            weights = [term.rarity**2 + 1e-6 for term in wanted]
            for column, terms in enumerate(written):
                nearest = (vectors_of(wanted) @ vectors_of(terms).T).max(axis=1, initial=UNRELATED_WORDS)
                has = [any(term.stem == other.stem for other in terms) for term in wanted]
                related[row, column] = np.average(np.maximum(nearest, has), weights=weights) - UNRELATED_WORDS
                named[row, column] = np.average(has, weights=weights)
    return related, named


def _cue_matches(points: Sequence[str], texts: Sequence[str]) -> Table:
    """Wording that many sentences have says less for each of them."""
    folded = [fold(text) for text in texts]
    matches = np.zeros((4, len(points), len(texts)))
    for row, point in enumerate(points):
        cues = cues_of(fold(point))
        for at, patterns in ((0, cues.formulas), (2, cues.hints)):
            if patterns:
                has = np.array([[bool(pattern.search(text)) for text in folded] for pattern in patterns])
                matches[at, row] = (has / np.sqrt(np.maximum(has.sum(axis=1, keepdims=True), 1))).mean(axis=0)
                matches[at + 1, row] = ~has.any(axis=0)
        if cues.formulas and cues.hints:
            matches[1, row] *= matches[3, row]
        matches[3, row] *= not cues.formulas
    return matches


def _places(count: int) -> Table:
    return (np.arange(count) + 0.5) / count
