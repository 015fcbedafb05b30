"""The one interface of every relevance method."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from scoring.errors import BadInput
from scoring.text.sentences import split_sentences

Matrix = NDArray[np.float32]


class Method(ABC):
    def similarity(self, sentences: Sequence[str], prompts: Sequence[str]) -> Matrix:
        """A sentences × prompts array. Each score depends on its own sentence and prompt alone."""
        if isinstance(sentences, str) or isinstance(prompts, str):
            raise BadInput("similarity() takes a list of sentences and a list of prompts, not one string.")
        if len(sentences) == 0 or len(prompts) == 0:
            return np.zeros((len(sentences), len(prompts)), dtype=np.float32)
        return self._similarity(sentences, prompts).astype(np.float32)

    @abstractmethod
    def _similarity(self, sentences: Sequence[str], prompts: Sequence[str]) -> Matrix: ...


class VectorMethod(Method):
    """The paper's scheme: a sentence's cosine to the mean of the prompt's sentence vectors."""

    @abstractmethod
    def embed(self, sentences: Sequence[str]) -> Matrix: ...

    def _similarity(self, sentences: Sequence[str], prompts: Sequence[str]) -> Matrix:
        centres = np.array([self.embed(sentences_of(prompt)).mean(axis=0) for prompt in prompts])
        return cosines(self.embed(sentences), centres)


def sentences_of(prompt: str) -> list[str]:
    return [sentence.text for sentence in split_sentences(prompt)] or [""]


def unit(rows: Matrix) -> Matrix:
    """Rows of length 1; a row of zeros stays so."""
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-12)


def cosines(rows: Matrix, columns: Matrix) -> Matrix:
    # In double precision, so that the rounding does not depend on the shape of the product.
    return (unit(rows).astype(np.float64) @ unit(columns).astype(np.float64).T).astype(np.float32)
