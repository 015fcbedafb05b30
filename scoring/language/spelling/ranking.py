"""Chooses among a slip's readings by how well each fits the sentence."""

import math
import re

from scoring.language.doubts import MEANT, Doubt
from scoring.language.masked.model import MaskedModel
from scoring.language.spelling.readings import Reading, zipf_of
from scoring.language.spelling.slips import Slip
from scoring.language.word_pairs import BREAK, load_word_pairs, pair_form

PAIRS_WEIGHT = 0.7  # of the log-probability that frequency and word pairs give
MODEL_WEIGHT = 0.6  # of the masked model's; when it is asked, the pairs count half
CLEAR_LEAD = 4.0  # nats: with such a lead the model is not asked
RIVAL_WITHIN = 3.0
LEAST_SCORE = -10.3  # for the best reading of a word that may be right
LETTER_ALLOWANCE = 1.0  # for each letter past five: a long name is seldom one slip from a common word
UNLISTED_ZIPF = 3.5  # for a task's word that the dictionary lacks

_MESSAGES = {
    "spelling": "Is this spelt right? Did you mean “{fix}”?",
    "variety": "Your school spells this another way. Can you write “{fix}”?",
    "capital_i": "Does “I” need a capital letter when it means you?",
    "capital_name": "Is this a name? Does it need a capital letter?",
    "apostrophe": "Does this need an apostrophe, as in “{fix}”?",
    "verb_form": "This verb does not add “-ed”. Did you mean “{fix}”?",
    "noun_number": "This word does not add “-s”. Did you mean “{fix}”?",
}
_NEIGHBOUR = re.compile(r"n't|'?\w+?(?=n't)|'?\w+|\S")


def best_guess(slip: Slip, sentence: str) -> str:
    scores = _by_pairs(slip, sentence[: slip.start], sentence[slip.end :])
    return max(scores, key=lambda reading: scores[reading] * PAIRS_WEIGHT - reading.cost).word


def resolved(slip: Slip, before: str, after: str, model: MaskedModel | None) -> tuple[Doubt | None, bool]:
    """The hint, if the slip deserves one, and whether the model was asked."""
    by_pairs = _by_pairs(slip, before, after)
    scores = {reading: PAIRS_WEIGHT * fit - reading.cost for reading, fit in by_pairs.items()}
    best, second, *_ = [*sorted(scores.values(), reverse=True), -math.inf]
    least = LEAST_SCORE - LETTER_ALLOWANCE * min(max(slip.end - slip.start - 5, 0), 4)
    is_unclear = best > least - CLEAR_LEAD if slip.may_be_right else best - second < CLEAR_LEAD
    if model and is_unclear:
        gap = model.gap(before, after)
        for reading, fit in by_pairs.items():
            word = reading.word if before.strip(' "') else reading.word[0].upper() + reading.word[1:]
            scores[reading] = MODEL_WEIGHT * gap.fit(word) + PAIRS_WEIGHT / 2 * fit - reading.cost
    asked = bool(model and is_unclear)
    first, *others = sorted(scores, key=lambda reading: -scores[reading])
    if slip.may_be_right and (not asked or scores[first] < least):
        return None, asked
    rivals = [other for other in others if scores[other] > scores[first] - RIVAL_WITHIN]
    options = tuple(reading.word for reading in (first, *rivals))
    span, sureness = (slip.start, slip.end), 0.87 if slip.may_be_right else 0.97
    return Doubt(span, span, options, first.rule, _MESSAGES.get(first.rule, MEANT), sureness), asked


def _by_pairs(slip: Slip, before: str, after: str) -> dict[Reading, float]:
    """Each reading's log-probability between its two neighbours."""
    pairs = load_word_pairs()
    left, right = [BREAK, *_NEIGHBOUR.findall(before[-30:])][-1], [*_NEIGHBOUR.findall(after[:30]), BREAK][0]

    def fit(word: str) -> float:
        parts = _NEIGHBOUR.findall(word.lower())
        beside = pairs.association(pair_form(left), parts[0]) + pairs.association(parts[-1], pair_form(right))
        return math.log(10) * ((zipf_of(word) or UNLISTED_ZIPF) - 9) + beside

    return {reading: fit(reading.word) for reading in slip.readings}
