"""Teachers' ratings as evidence: which may train, which may test, and how many it takes.

Imports no model library.
"""

import hashlib
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from documents.words import fold
from scoring.adapting.report import Need
from scoring.paraphrase.results import DIMENSIONS, Dimension

MIN_RATINGS = 60  # the paper fine-tuned on 67
MIN_SOURCES = 8
# Teachers correct a rating only where the model is wrong, so many corrections would exaggerate its faults.
RATINGS_PER_CORRECTION = 4
HELD_OUT_ONE_IN = 3
MIN_HELD_OUT_RATINGS, MIN_HELD_OUT_SOURCES, MIN_TRAINING_RATINGS = 20, 4, 30
REMEMBERED_SOURCES = 4_096

Scores = Mapping[Dimension, float]


@dataclass(frozen=True)
class RatedPair:
    """A dimension that the teacher did not touch is in neither mapping: silence is not agreement."""

    source: str
    paraphrase: str
    blind: Scores  # given without seeing the model's; only these are measured on
    corrected: Scores = field(default_factory=dict)
    kept_terms: tuple[str, ...] = ()
    weight: float = 1.0  # undoes the queue's liking for unsure answers


@lru_cache(REMEMBERED_SOURCES)
def source_key(source: str) -> str:
    return fold(source)


def is_held_out(source: str) -> bool:
    """By the text alone, so that no export and no round of fine-tuning trains on what another tests on."""
    return int.from_bytes(hashlib.sha256(source_key(source).encode()).digest()) % HELD_OUT_ONE_IN == 0


def training_scores(pairs: Sequence[RatedPair]) -> list[dict[Dimension, float]]:
    """For each pair, of which the newest is last: its blind ratings, and corrections while there is room."""
    scores = [dict(pair.blind) for pair in pairs]
    for dimension in DIMENSIONS:
        room = sum(dimension in one for one in scores) // RATINGS_PER_CORRECTION
        newest = [at for at in reversed(range(len(pairs))) if dimension in pairs[at].corrected]
        for at in newest[:room]:
            scores[at][dimension] = pairs[at].corrected[dimension]
    return scores


def needs(sources: Sequence[str], *, holds_out: bool = False) -> list[Need]:
    """`sources` has the source of each blind rating. A network is measured on the held-out ones alone."""
    counts = Counter(map(source_key, sources))
    ratings, distinct = [MIN_RATINGS - len(sources)], [MIN_SOURCES - len(counts)]
    if holds_out:
        held = [count for source, count in counts.items() if is_held_out(source)]
        training = len(sources) - sum(held)
        ratings.append((MIN_HELD_OUT_RATINGS - sum(held)) * HELD_OUT_ONE_IN)
        ratings.append(math.ceil((MIN_TRAINING_RATINGS - training) / (1 - 1 / HELD_OUT_ONE_IN)))
        distinct.append((MIN_HELD_OUT_SOURCES - len(held)) * HELD_OUT_ONE_IN)
    return [
        Need("ratings", len(sources), max(0, *ratings, *distinct)),
        Need("sources", len(counts), max(0, *distinct)),
    ]
