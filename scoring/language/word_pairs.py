"""How often words stand side by side in edited English. A cheap way to choose what to ask the model."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from scoring.errors import ModelUnavailable
from scoring.language.dictionary import HINT_DATA

PAIRS_FILE = HINT_DATA / "word-pairs.npz"
STEPS_A_NAT = 4  # a count is stored as one byte: its logarithm, in these steps
UNSEEN_COUNT = 0.5  # for a pair too rare to be stored
CAUTION = 1.0  # added to both the seen and the expected count, so that rare words prove little
REMEMBERED_PAIRS = 50_000
NUMBER = "0"
BREAK = "."  # any end of a sentence, or its start


def pair_form(token: str) -> str:
    if token[0].isdigit():
        return NUMBER
    return BREAK if token[0] in ".!?;:" else token.lower()


class WordPairs:
    def __init__(self) -> None:
        try:
            with np.load(PAIRS_FILE) as stored:
                words = stored["words"].tobytes().decode().split("\n")
                counts, self._noun_uses = stored["counts"], stored["noun_uses"]
                pairs, self._steps = np.cumsum(stored["gaps"], dtype=np.uint32), stored["steps"].tobytes()
        except (OSError, ValueError, KeyError) as error:
            raise ModelUnavailable(f"{PAIRS_FILE} is missing or damaged. Reinstall Draftlight.") from error
        self._numbers = {word: number for number, word in enumerate(words)}
        self._counts: dict[str, int] = dict(zip(words, counts.tolist(), strict=True))
        self._total = float(counts.sum())
        self._pairs = pairs.data  # searched with plain integers, which is far quicker than through numpy
        self.association = lru_cache(REMEMBERED_PAIRS)(self._association)

    def count(self, word: str) -> int:
        return self._counts.get(word, 0)

    def log_share(self, word: str) -> float:
        return math.log((self.count(word) + 1) / self._total)

    def together(self, first: str, second: str) -> float:
        if first not in self._numbers or second not in self._numbers:
            return 0.0
        key = self._numbers[first] * len(self._numbers) + self._numbers[second]
        at = bisect_left(self._pairs, key)
        is_stored = at < len(self._pairs) and self._pairs[at] == key
        return math.exp(self._steps[at] / STEPS_A_NAT) if is_stored else 0.0

    def _association(self, first: str, second: str) -> float:
        """The log of how much more often the two are neighbours than by chance. 0 for an unknown word."""
        expected = self.count(first) * self.count(second) / self._total
        seen = self.together(first, second) or min(UNSEEN_COUNT, expected)
        return math.log((seen + CAUTION) / (expected + CAUTION))

    def cohesion(self, words: Sequence[str]) -> float:
        return sum(self.association(first, second) for first, second in pairwise(words))

    def noun_uses(self, noun: str) -> tuple[int, int, int]:
        """How often the noun is a whole phrase after "a", after "the", and after no determiner."""
        if noun not in self._numbers:
            return 0, 0, 0
        indefinite, definite, bare = map(int, self._noun_uses[self._numbers[noun]])
        return indefinite, definite, bare


@cache
def load_word_pairs() -> WordPairs:
    return WordPairs()
