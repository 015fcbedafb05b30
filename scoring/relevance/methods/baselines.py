"""The two baselines, which read no meaning."""

import hashlib
from collections import Counter
from collections.abc import Sequence

import numpy as np

from scoring.errors import BadInput
from scoring.relevance.methods.base import Matrix, Method


class RandomScores(Method):
    """Uniform between 0 and 1, and always the same for the same pair of texts."""

    def _similarity(self, sentences: Sequence[str], prompts: Sequence[str]) -> Matrix:
        prompt_bytes = [prompt.encode(errors="replace") for prompt in prompts]
        keys = [hashlib.blake2s(prompt).digest() for prompt in prompt_bytes]
        draws = b"".join(
            hashlib.blake2s(sentence.encode(errors="replace"), key=key, digest_size=4).digest()
            for sentence in sentences
            for key in keys
        )
        return (np.frombuffer(draws, "<u4") / 2**32).astype(np.float32).reshape(len(sentences), len(prompts))


class Majority(Method):
    """A prompt's share of a corpus's sentences, whatever the sentence."""

    def __init__(self, sentence_counts: Counter[str] | None = None) -> None:
        self._counts = sentence_counts

    def _similarity(self, sentences: Sequence[str], prompts: Sequence[str]) -> Matrix:
        if not self._counts:
            raise BadInput(
                "`majority` needs a corpus's counts: use `manage evaluate_relevance DIR --method majority`."
            )
        shares = np.array([self._counts[prompt] for prompt in prompts]) / self._counts.total()
        return np.tile(shares.astype(np.float32), (len(sentences), 1))
