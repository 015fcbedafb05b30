"""Word overlap."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from scoring.relevance.methods.base import Matrix, Method
from scoring.relevance.methods.word_table import WordTable
from scoring.text.terms import terms

Bag = Mapping[str, float]


class TfIdf(Method):
    def __init__(self, table: WordTable) -> None:
        self._table = table

    def _similarity(self, sentences: Sequence[str], prompts: Sequence[str]) -> Matrix:
        # A prompt's bag points the same way as the mean of its sentences' bags.
        return bag_cosines([self._bag(text) for text in sentences], [self._bag(text) for text in prompts])

    def _bag(self, text: str) -> Bag:
        return {term: count * self._table.idf(term) for term, count in Counter(terms(text)).items()}


def _unit(bag: Bag) -> Bag:
    length = math.hypot(*bag.values()) or 1.0
    return {term: value / length for term, value in bag.items()}


def bag_cosines(rows: Sequence[Bag], columns: Sequence[Bag]) -> Matrix:
    holders = defaultdict(list)
    for column, bag in enumerate(columns):
        for term, value in _unit(bag).items():
            holders[term].append((column, value))
    scores = np.zeros((len(rows), len(columns)), dtype=np.float32)
    for row, bag in enumerate(rows):
        sums = [0.0] * len(columns)
        for term, value in _unit(bag).items():
            for column, other in holders.get(term, ()):
                sums[column] += value * other
        scores[row] = sums
    return scores
