"""How often words stand side by side in edited English. A cheap way to choose what to ask the model."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from scoring.errors import ModelUnavailable

PAIRS_FILE = Path(__file__).parent / "data" / "word-pairs.npz"
STEPS_A_NAT = 4  # a count is stored as one byte: its logarithm, in these steps
UNSEEN_COUNT = 0.5  # for a pair too rare to be stored
CAUTION = 1.0  # added to both the seen and the expected count, so that rare words prove little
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
                self._counts, self._noun_uses = stored["counts"], stored["noun_uses"]
                self._pairs, self._steps = np.cumsum(stored["gaps"], dtype=np.int64), stored["steps"]
        except (OSError, ValueError, KeyError) as error:
            raise ModelUnavailable(f"{PAIRS_FILE} is missing or damaged. Reinstall Draftlight.") from error
        self._numbers = {word: number for number, word in enumerate(words)}
        self._total = float(self._counts.sum())

    def count(self, word: str) -> int:
        return int(self._counts[self._numbers[word]]) if word in self._numbers else 0

    def together(self, first: str, second: str) -> float:
        if first not in self._numbers or second not in self._numbers:
            return 0.0
        key = self._numbers[first] * len(self._numbers) + self._numbers[second]
        at = self._pairs.searchsorted(key)
        is_stored = at < len(self._pairs) and self._pairs[at] == key
        return math.exp(int(self._steps[at]) / STEPS_A_NAT) if is_stored else 0.0

    def association(self, first: str, second: str) -> float:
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
