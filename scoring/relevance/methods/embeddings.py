"""Sums of word vectors: plain, scaled by IDF, and scaled by learned weights."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from scoring.relevance.methods.base import Matrix, Method, VectorMethod, unit
from scoring.relevance.methods.word_table import WordTable
from scoring.text.terms import terms

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

CENTRE_WORDS = 20_000  # the commonest; a release's long tail is mostly names and noise
TFIDF_SHARE = 0.5  # of `combination`


class WordSpace:
    """Word vectors, centred and of unit length: what all words share would swamp any sum of them."""

    def __init__(self, vectors: "KeyedVectors", common_words: Sequence[str]) -> None:
        self._vectors = vectors
        common = self.known(common_words[:CENTRE_WORDS])
        self._centre = self._published(common).mean(axis=0) if len(common) > 1 else np.float32(0)

    def known(self, words: Sequence[str]) -> list[str]:
        return [word for word in words if word in self._vectors.key_to_index]

    def rows(self, known_words: Sequence[str]) -> Matrix:
        return unit(self._published(known_words) - self._centre)

    def _published(self, known_words: Sequence[str]) -> Matrix:
        return self._vectors.vectors[[self._vectors.key_to_index[word] for word in known_words]]


class SummedVectors(VectorMethod):
    def __init__(self, vectors: "KeyedVectors", table: WordTable, scale: Callable[[str], float]) -> None:
        self._space = WordSpace(vectors, table.words)
        self._scale = scale

    def embed(self, sentences: Sequence[str]) -> Matrix:
        return np.array([self._sum(self._space.known(terms(sentence))) for sentence in sentences])

    def _sum(self, words: list[str]) -> Matrix:
        return np.array([self._scale(word) for word in words], dtype=np.float32) @ self._space.rows(words)


class Combination(Method):
    def __init__(self, tfidf: Method, embeddings: Method) -> None:
        self._tfidf, self._embeddings = tfidf, embeddings

    def _similarity(self, sentences: Sequence[str], prompts: Sequence[str]) -> Matrix:
        overlap = self._tfidf.similarity(sentences, prompts)
        return TFIDF_SHARE * overlap + (1 - TFIDF_SHARE) * self._embeddings.similarity(sentences, prompts)
