"""Which words are alike and which are opposites. Word vectors cannot tell the two apart."""

from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from scoring.paraphrase.evidence.reading import Word
from scoring.text.function_words import word_set
from scoring.text.vectors import load_word_vectors

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

OPPOSITES_FILE = Path(__file__).parent / "data" / "opposites.txt"
SHORTEST_ROOT = 4  # letters; shorter ones match by chance ("in" + "to")

_NEGATIVE_PREFIXES = ("un", "in", "im", "ir", "il", "dis", "non")
_FALSE_PREFIXES = word_set(
    "inside intake inform income inland import impact improve impress invent increase indoor indoors "
    "incoming invaluable inflammable inhabit discover display disease dismiss distance dissolve until "
    "unless insight input instate immigrant immigrate implant imprint indeed inborn infield inflow"
)
_ENDINGS = word_set("y ly er r or ion ation tion ness ful al ous ish ic ity ment ive ing ed d n en th ance")

Sense = tuple[int, int]  # a line of the file, and a side of it


@cache
def _senses() -> dict[str, frozenset[Sense]]:
    senses = defaultdict(set)
    for number, line in enumerate(OPPOSITES_FILE.read_text(encoding="utf-8").splitlines()[1:]):
        for side, listed in enumerate(line.split("|")):
            for word in listed.split():
                senses[word].add((number, side))
    return {word: frozenset(found) for word, found in senses.items()}


@lru_cache(8192)
def _senses_of(stems: frozenset[str]) -> frozenset[Sense]:
    return frozenset(sense for stem in stems for sense in _senses().get(stem, ()))


@lru_cache(8192)
def _opposite_senses(stems: frozenset[str]) -> frozenset[Sense]:
    return frozenset((line, 1 - side) for line, side in _senses_of(stems))


@lru_cache(8192)
def negated_roots(stems: frozenset[str]) -> frozenset[str]:
    """ "Unhappy" gives "happy", and "harmless" gives "harmful"."""
    roots = {
        stem.removeprefix(prefix)
        for stem in stems
        for prefix in _NEGATIVE_PREFIXES
        if stem.startswith(prefix)
        and len(stem) - len(prefix) >= SHORTEST_ROOT
        and not stems & _FALSE_PREFIXES
    }
    return frozenset(roots | {f"{stem[:-4]}ful" for stem in stems if stem.endswith("less")})


@lru_cache(8192)
def _roots(stems: frozenset[str]) -> frozenset[str]:
    """ "Rusty" gives "rust", and "evaporation" gives "evaporate"."""
    cut = {stem.removesuffix(ending) for stem in stems for ending in _ENDINGS}
    return frozenset(root.removesuffix("e") for root in cut | stems if len(root) >= SHORTEST_ROOT)


def are_same(first: Word, second: Word) -> bool:
    return not first.stems.isdisjoint(second.stems)


def share_root(first: Word, second: Word) -> bool:
    return not _roots(first.stems).isdisjoint(_roots(second.stems))


def are_alike(first: Word, second: Word) -> bool:
    return are_same(first, second) or not _senses_of(first.stems).isdisjoint(_senses_of(second.stems))


def are_opposite(first: Word, second: Word) -> bool:
    is_listed = not _senses_of(first.stems).isdisjoint(_opposite_senses(second.stems))
    is_derived = negated_roots(first.stems) & second.stems or negated_roots(second.stems) & first.stems
    return bool(is_listed or is_derived) and not are_alike(first, second)


@cache
def _vectors() -> "KeyedVectors":
    return load_word_vectors()


def unit_vectors(words: list[Word]) -> NDArray[np.float32]:
    """A row of zeros for a word that has no vector."""
    vectors = _vectors()
    rows = np.zeros((len(words), vectors.vector_size), dtype=np.float32)
    for row, word in enumerate(words):
        if (found := vectors.key_to_index.get(word.text)) is not None:
            rows[row] = vectors.vectors[found]
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
