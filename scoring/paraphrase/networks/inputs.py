"""Turns a pair into a network's inputs, in the same way for training and for serving."""

import hashlib
import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from documents.words import words
from scoring.paraphrase.features.wording import model_text
from scoring.text.vectors import fingerprint_step, load_word_vectors

MAX_WORDS = 75  # the paper's cut: of the pair for `bert`, and of each text for `siamese`
NUMBER_SPREAD = 0.35  # of the numbers in a word's vector; GloVe's are about this large

Inputs = dict[str, NDArray[Any]]  # each has a row for each word or token
ReadPair = Callable[[str, str], Inputs]


class WordInputs:
    """Each text as its words' vectors."""

    def __init__(self) -> None:
        self._vectors = load_word_vectors()
        self.width = self._vectors.vector_size
        sample = self._vectors.vectors[:: fingerprint_step(len(self._vectors))]
        self.fingerprint = hashlib.sha256(sample.tobytes()).hexdigest()[:12]

    def __call__(self, source: str, paraphrase: str) -> Inputs:
        return {"source": self._rows(source), "paraphrase": self._rows(paraphrase)}

    def _rows(self, text: str) -> NDArray[np.float32]:
        rows = np.array([self._vector(word) for word in words(text)[:MAX_WORDS] or [""]], dtype=np.float32)
        return NUMBER_SPREAD * rows / (np.sqrt(np.square(rows).mean(axis=1, keepdims=True)) + 1e-6)

    def _vector(self, word: str) -> NDArray[Any]:
        if word in self._vectors:
            return self._vectors[word]
        # Seeded by its spelling, so that an unknown name still matches itself in the other text.
        return np.random.default_rng(zlib.crc32(word.encode())).normal(size=self.width)


class TokenInputs:
    """The pair as one run of tokens."""

    def __init__(self, tokenizer_json: str) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer_json)

    def __call__(self, source: str, paraphrase: str) -> Inputs:
        first, second = model_text(source).split(), model_text(paraphrase).split()
        while len(first) + len(second) > MAX_WORDS:
            max(first, second, key=len).pop()
        tokens = self._tokenizer.encode(" ".join(first), " ".join(second))
        return {
            "input_ids": np.array(tokens.ids, dtype=np.int64),
            "token_type_ids": np.array(tokens.type_ids, dtype=np.int64),
            "attention_mask": np.ones(len(tokens), dtype=np.int64),
        }
