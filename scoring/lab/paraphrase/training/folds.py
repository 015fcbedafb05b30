"""Cuts pairs into parts, so that a source is never on both sides."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from documents.words import words
from scoring.lab.paraphrase.labelled import LabelledPair

FOLDS = 5


def source_of(pair: LabelledPair) -> str:
    return " ".join(sorted(words(pair.source)))  # PAWS reorders a sentence's words


def folds_of(pairs: Sequence[LabelledPair]) -> NDArray[np.int64]:
    """A fold for each pair. Pairs with one source share it, unless there are too few sources to go round."""
    sources = [source_of(pair) for pair in pairs]
    number_of = {source: number for number, source in enumerate(dict.fromkeys(sources))}
    if len(number_of) < FOLDS:
        return np.arange(len(pairs)) % FOLDS
    return np.array([number_of[source] % FOLDS for source in sources])


def draw_sources(
    pairs: Sequence[LabelledPair], size: int, seed: int
) -> tuple[list[LabelledPair], list[LabelledPair]]:
    """The pairs of some random sources, about `size` in all, and the rest. The rest is never empty."""
    counts = Counter(map(source_of, pairs))
    sources = list(counts)
    random.Random(seed).shuffle(sources)
    drawn: set[str] = set()
    for source in sources[:-1]:
        if drawn and size <= counts[source] / 2:  # stopping here misses by less
            break
        drawn.add(source)
        size -= counts[source]
    return [pair for pair in pairs if source_of(pair) in drawn], without_sources(pairs, drawn)


def without_sources(pairs: Sequence[LabelledPair], sources: Iterable[str]) -> list[LabelledPair]:
    barred = set(sources)
    return [pair for pair in pairs if source_of(pair) not in barred]
