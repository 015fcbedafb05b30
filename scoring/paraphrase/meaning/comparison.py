"""What the larger NLI model makes of a pair, as a whole and word by word."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scoring.paraphrase.evidence.reading import Reading, Word
from scoring.paraphrase.nli.larger import load_larger_nli_model
from scoring.paraphrase.nli.model import TAPPED_LAYERS

GRAMMAR_LAYERS = (6, 8)  # the last layers hold the verdict, and have forgotten the form

Floats = NDArray[np.float32]
Spellings = Mapping[Word, str]  # what to read in place of some words


@dataclass(frozen=True, eq=False)
class Comparison:
    """Direction 0 asks whether the attempt follows from the source; direction 1 finds what was left out."""

    logits: Floats  # directions x LARGER_LABELS
    whole: Floats  # the state from which each direction's logits are read, end to end
    attempt_words: Floats  # words x width, from direction 0
    source_words: Floats  # from direction 1


def compare(source: Reading, attempt: Reading, spellings: Spellings) -> Comparison:
    theirs, their_words = _written(source, spellings)
    ours, our_words = _written(attempt, spellings)
    inference = load_larger_nli_model().infer(theirs, ours)
    last, (first, second) = inference.states[-1], inference.lengths
    return Comparison(
        inference.logits,
        last[:, 0].flatten(),
        our_words @ last[0, first + 2 : -1],
        their_words @ last[1, second + 2 : -1],
    )


def word_forms_in(attempt: Reading, spellings: Spellings | None = None) -> Floats:
    """Words x width: how each word sits in the attempt, read without the source."""
    text, words = _written(attempt, spellings or {})
    states = load_larger_nli_model().read_alone(text)
    return np.hstack([words @ states[TAPPED_LAYERS.index(layer)] for layer in GRAMMAR_LAYERS])


def _written(reading: Reading, spellings: Spellings) -> tuple[str, Floats]:
    """The text, and a table that averages its tokens into words. A word past the model's limit has none."""
    replaced = {word.parsed.i: spellings[word] for word in reading.words if word in spellings}
    text, places = "", []
    for token in reading.doc:
        shown = replaced.get(token.i, token.text)
        places.append((len(text), len(text) + len(shown)))
        text += shown + token.whitespace_
    ends = np.array(load_larger_nli_model().token_ends(text))
    spans = np.array([places[word.parsed.i] for word in reading.words]).reshape(-1, 2)
    belongs = ((ends > spans[:, :1]) & (ends <= spans[:, 1:])).astype(np.float32)
    return text, belongs / belongs.sum(axis=1, keepdims=True).clip(min=1)
