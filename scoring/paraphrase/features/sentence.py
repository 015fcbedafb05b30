"""One text of a pair, in the forms that the features compare."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from documents.words import fold
from scoring.text.function_words import FUNCTION_WORDS
from scoring.text.lexicon import load_lexicon
from scoring.text.vectors import load_word_vectors

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

Features = dict[str, float]


@dataclass(frozen=True, eq=False)
class Sentence:
    tokens: tuple["Token", ...]  # without punctuation
    words: tuple[str, ...]
    lemmas: tuple[str, ...]
    is_content: tuple[bool, ...]
    vectors: NDArray[np.float32]  # a unit row for each word; zeros for an unknown one

    @property
    def content(self) -> list[str]:
        return [lemma for lemma, kept in zip(self.lemmas, self.is_content, strict=True) if kept]

    @property
    def content_vectors(self) -> NDArray[np.float32]:
        return self.vectors[np.array(self.is_content, dtype=bool)]


def read_sentence(doc: "Doc") -> Sentence:
    lexicon, table = load_lexicon(), load_word_vectors()
    tokens = tuple(token for token in doc if any(map(str.isalnum, token.text)))
    words = tuple(fold(token.text) for token in tokens)
    # The lexicon's headword does not depend on the tag, which is often wrong in learners' sentences.
    lemmas = tuple(word if word in FUNCTION_WORDS else lexicon.headword(word) for word in words)
    is_content = tuple(word not in FUNCTION_WORDS and "'" not in word for word in words)
    vectors = np.zeros((len(words), table.vector_size), dtype=np.float32)
    for row, word in enumerate(words):
        if word in table.key_to_index:
            vectors[row] = table.vectors[table.key_to_index[word]]
    return Sentence(tokens, words, lemmas, is_content, unit(vectors))


def unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
