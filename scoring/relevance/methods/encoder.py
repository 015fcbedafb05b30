"""The default method: a sentence encoder, with word overlap."""

from collections.abc import Sequence

import numpy as np

from scoring.relevance.methods.base import Matrix, Method, cosines, sentences_of
from scoring.relevance.methods.tfidf import TfIdf
from scoring.relevance.methods.word_table import load_word_table
from scoring.text.encoder import load_encoder

OVERLAP_WEIGHT = 0.3


class EncoderMethod(Method):
    def _similarity(self, sentences: Sequence[str], prompts: Sequence[str]) -> Matrix:
        encode = load_encoder().encode
        vectors = encode(sentences)
        nearest = np.array([cosines(vectors, encode(sentences_of(text))).max(axis=1) for text in prompts]).T
        meaning = (cosines(vectors, encode(prompts)) + nearest) / 2
        return meaning + OVERLAP_WEIGHT * TfIdf(load_word_table()).similarity(sentences, prompts)
