"""Measures of an essay, each of which is higher or lower in one kind of non-answer."""

from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from scoring.relevance.judge.lexicon import Term
from scoring.relevance.judge.space import unit
from scoring.relevance.methods.whitening import load_whitening
from scoring.relevance.task.question import wording_of
from scoring.relevance.task.reading import Reading, distinct, vectors_of
from scoring.text.encoder import Vectors, load_encoder

Signs = dict[str, float]

SAME_MEANING = (0.45, 0.7)  # cosines of two words: under the first unrelated, over the second synonyms
RESTATED = 0.55  # the cosine of a sentence to the one that it retells
WORDS_TO_A_MOVE = 20  # an essay that argues or explains has a word for it about this often
AMPLE_MOVES = 6  # however long it is
AMPLE_PROMPT_WORDS = 6  # nobody uses every word of a long prompt
MET = 0.9  # of a word's likeness: it, or a synonym, was written
ALL_IMPLIED = 0.8  # stands in where every word of the prompt was used
# Counts stop here, near the end of the training essays' range, so that sheer length decides nothing.
AMPLE_OWN_WORDS, AMPLE_FRESH_WORDS, AMPLE_SENTENCES = 60, 40, 9
TELLING_LENGTHS = (20, 150)
NEIGHBOURS = 8  # each sentence is compared with so many before it, so that a long essay is no more alike


class Manners(NamedTuple):
    """Two logistic regressions on the encoder's vectors: the weights, then the bias."""

    stock: Vectors  # a sentence is a stock phrase
    facts: Vectors  # an essay lists facts or memories of its subject, and argues or explains nothing


def manner_of(reading: Reading) -> Vectors:
    """The essay's vector without its prompt's, which leaves more of how it is written."""
    whole, topic = unit(reading.vectors.mean(axis=0)), reading.asked.topic
    return whole - (whole @ topic) * topic


def signs_of(reading: Reading, manners: Manners) -> Signs:
    emptiness = expit(reading.vectors @ manners.stock[:-1] + manners.stock[-1])
    return (
        {"lists_facts": float(manner_of(reading) @ manners.facts[:-1] + manners.facts[-1])}
        | _substance(reading, emptiness)
        | _sameness(reading)
        | _own_subject(reading)
        | _question_met(reading)
        | _retelling(reading)
    )


def _substance(reading: Reading, emptiness: NDArray[np.float64]) -> Signs:
    own, length = distinct(chain(*reading.own)), float(reading.lengths.sum())
    has_little = [len(found) <= size / 10 for found, size in zip(reading.own, reading.lengths, strict=True)]
    return {
        "length": float(np.log(np.clip(length, *TELLING_LENGTHS))),
        "stock_sentences": float(np.average(emptiness, weights=reading.lengths)),
        "bare_sentences": float(np.average(has_little, weights=reading.lengths)),
        "own_words": sum(map(len, reading.own)) / length,
        "said": float(np.log1p(min(float((1 - emptiness) @ list(map(len, reading.own))), AMPLE_OWN_WORDS))),
        "own_vocabulary": float(np.log(3 + min(len(own), AMPLE_OWN_WORDS))),
    }


def _sameness(reading: Reading) -> Signs:
    count = len(reading.terms)
    apart = np.subtract.outer(np.arange(count), np.arange(count))
    is_before = (apart > 0) & (apart <= NEIGHBOURS)
    cosines = reading.vectors @ reading.vectors.T
    nearest = np.where(is_before, cosines, 0).max(axis=1)[1:] if count > 1 else np.zeros(1)
    own = distinct(chain(*reading.own))
    known = vectors_of([*reading.asked.key_terms, *own])
    earlier = np.tril(known @ known.T, -1)[len(reading.asked.key_terms) :]
    fresh = float((1 - _likeness(earlier.max(axis=1, initial=0))).sum())
    return {
        "sentences": float(np.log(min(count, AMPLE_SENTENCES))),
        "alike": float(cosines[is_before].mean()) if count > 1 else 0.0,
        "said_before": float(nearest.mean()),
        "least_said_before": float(np.quantile(nearest, 0.25)),
        "fresh_words": fresh / float(reading.lengths.sum()),
        "fresh_vocabulary": float(np.log(2 + min(fresh, AMPLE_FRESH_WORDS))),
    }


def _own_subject(reading: Reading) -> Signs:
    """What the essay is about once the prompt's words are taken out."""
    asked, whiten = reading.asked, load_whitening()
    own = distinct(chain(*reading.own))
    without = load_encoder().encode([reading.own_words])
    subject = np.vstack([asked.topic, unit(asked.topic + unit(asked.passage.sum(axis=0)))])
    whole = unit(reading.vectors.mean(axis=0, keepdims=True))
    own_centre = _centre(own)
    return {
        "with_prompt_words": float((subject @ whole[0]).max()),
        "without_prompt_words": float((subject @ without[0]).max()),
        "without_prompt_words_whitened": float((whiten(subject) @ whiten(without)[0]).max()),
        "own_words_near_prompt": float(own_centre @ _centre([*asked.key_terms, *asked.passage_terms])),
        "own_words_hang_together": _cohesion(own),
        "sentences_with_prompt_words": _with_prompt_words(reading),
    }


def _question_met(reading: Reading) -> Signs:
    asked, move = reading.asked, reading.asked.question.move
    written = distinct(chain(*reading.terms))
    met = _met(list(asked.key_terms), written)
    rarities = [term.rarity + 1e-6 for term in asked.key_terms]
    unmet = max(0.0, 1 - float(met.sum()) / min(len(met), AMPLE_PROMPT_WORDS)) if len(met) else 0.0
    moves = len(wording_of(move, reading.folded)) if move else AMPLE_MOVES
    little_move = max(0.0, 1 - moves / min(float(reading.lengths.sum()) / WORDS_TO_A_MOVE, AMPLE_MOVES))
    return {
        "prompt_words_met": float(np.average(met, weights=rarities)) if len(met) else 1.0,
        "prompt_words_unmet": unmet,
        "subject_alone": _with_prompt_words(reading) * unmet,
        "focus_unmet": float(1 - _met(list(asked.focus), written).mean()) if asked.focus else 0.0,
        "unmet_words_implied": _implied(reading, met),
        "nearest_sentence": float((reading.vectors @ asked.topic).max()),
        "no_move": 1 / (1 + len(set(wording_of(move, reading.folded)))) ** 2 if move else 0.0,
        "little_move": little_move,
        "little_view": little_move if move == "view" else 0.0,
    }


def _with_prompt_words(reading: Reading) -> float:
    """The share of the essay that is in sentences with a word of the prompt's topic."""
    keys = {term.stem for term in reading.asked.key_terms}
    has_one = [any(term.stem in keys for term in found) for found in reading.terms]
    return float(np.average(has_one, weights=reading.lengths))


def _implied(reading: Reading, met: NDArray[np.float32]) -> float:
    """An answer comes near even to the prompt's words that it does not use."""
    unmet = [term for term, share in zip(reading.asked.key_terms, met, strict=True) if share < MET]
    return float(_centre(unmet) @ _centre(distinct(chain(*reading.terms)))) if unmet else ALL_IMPLIED


def _retelling(reading: Reading) -> Signs:
    asked = reading.asked
    if not len(asked.passage):
        return dict.fromkeys(
            ("restated", "in_passage_order", "passage_covered", "passage_words", "comment"), 0.0
        )
    pairs = unit(asked.passage + np.vstack([asked.passage[1:], asked.passage[-1:]]))
    cosines = np.maximum(reading.vectors @ asked.passage.T, reading.vectors @ pairs.T)
    steps = np.sign(np.diff(cosines.argmax(axis=1)))
    own = distinct(chain(*reading.own))
    comment = {*wording_of("analysis", reading.folded)}
    return {
        "restated": float(np.average(cosines.max(axis=1) >= RESTATED, weights=reading.lengths)),
        "in_passage_order": float(steps.sum() / (len(steps) + 2)),
        "passage_covered": float((cosines.max(axis=0) >= RESTATED).mean()),
        "passage_words": float(_met(own, list(asked.passage_terms)).mean()) if own else 0.0,
        "comment": float(np.log1p(len(comment))),
    }


def _met(wanted: list[Term], written: list[Term]) -> NDArray[np.float32]:
    """For each wanted word, from 0 to 1: whether it or a word of like meaning was written."""
    stems = {term.stem for term in written}
    nearest = (vectors_of(wanted) @ vectors_of(written).T).max(axis=1, initial=0)
    return np.maximum(_likeness(nearest), [term.stem in stems for term in wanted])


def _likeness(cosines: Vectors) -> Vectors:
    unrelated, same = SAME_MEANING
    return np.clip((cosines - unrelated) / (same - unrelated), 0, 1)


def _centre(terms: list[Term]) -> Vectors:
    return unit(np.array([term.rarity**2 for term in terms], dtype=np.float32) @ vectors_of(terms))


def _cohesion(terms: list[Term]) -> float:
    total, count = vectors_of(terms).sum(axis=0), len(terms)
    return float((total @ total - count) / (count * (count - 1))) if count > 2 else 0.0
