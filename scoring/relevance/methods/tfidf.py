"""Word overlap."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from scoring.relevance.methods.base import Matrix, Method, sentences_of
from scoring.relevance.methods.word_table import WordTable
from scoring.text.terms import terms

Bag = Mapping[str, float]


class TfIdf(Method):
    def __init__(self, table: WordTable) -> None:
        self._table = table

    def _similarity(self, sentences: Sequence[str], prompts: Sequence[str]) -> Matrix:
        return bag_cosines([self._bag(text) for text in sentences], [self._centre(text) for text in prompts])

    def _bag(self, sentence: str) -> Bag:
        return {term: count * self._table.idf(term) for term, count in Counter(terms(sentence)).items()}

    def _centre(self, prompt: str) -> Bag:
        total: defaultdict[str, float] = defaultdict(float)
        for sentence in sentences_of(prompt):
            for term, value in unit_bag(self._bag(sentence)).items():
                total[term] += value
        return total


def unit_bag(bag: Bag) -> Bag:
    length = math.hypot(*bag.values()) or 1.0
    return {term: value / length for term, value in bag.items()}


def bag_cosines(rows: Sequence[Bag], columns: Sequence[Bag]) -> Matrix:
    holders = defaultdict(list)
    for column, bag in enumerate(columns):
        for term, value in unit_bag(bag).items():
            holders[term].append((column, value))
    scores = np.zeros((len(rows), len(columns)), dtype=np.float32)
    for row, bag in enumerate(rows):
        sums = [0.0] * len(columns)
        for term, value in unit_bag(bag).items():
            for column, other in holders.get(term, ()):
                sums[column] += value * other
        scores[row] = sums
    return scores
