"""Builds the lexicon and the projections. Closed forms only: nothing here sees a sentence's label."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from documents.words import words
from scoring.lab.relevance.judge.documents import Document
from scoring.relevance.topic import topic_text
from scoring.text.encoder import load_encoder

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

REFERENCE_PROMPTS = Path(__file__).parents[1] / "data" / "reference_prompts.txt"
LEXICON_WORDS = 24_000
WORD_DIMENSIONS = 96  # with the words above, 2 MB
COUNTED_CHARS = 3000  # of each document, so that long ones do not decide what is common
COMMONEST, RAREST = 3e-3, 1e-6  # the frequencies that get a rarity of 0 and of 1
STRETCH_LIMITS = (0.2, 3.0)  # no direction is lost, and none drowns the others


def fit_lexicon(corpora: Sequence[Sequence[str]], word_vectors: "KeyedVectors") -> dict[str, NDArray]:
    """Each corpus has an equal say in how common a word is, whatever its size."""
    frequency: dict[str, float] = defaultdict(float)
    seen: Counter[str] = Counter()
    for texts in corpora:
        counts = Counter(word for text in texts for word in words(text[:COUNTED_CHARS]))
        seen.update(counts)
        total = counts.total() * len(corpora)
        for word, count in counts.items():
            frequency[word] += count / total
    # A word seen once or twice may be a misspelling, which must stay unknown to be corrected.
    ranked = sorted((word for word in frequency if seen[word] > 2), key=lambda word: (-frequency[word], word))
    table = [word for word in ranked if word.isascii() and word.isalpha() and word in word_vectors]
    del table[LEXICON_WORDS:]
    vectors = np.array([word_vectors[word] for word in table])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6
    vectors -= vectors.mean(axis=0)
    reduced = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -WORD_DIMENSIONS:]
    rarity = np.log([COMMONEST / frequency[word] for word in table]) / np.log(COMMONEST / RAREST)
    return {
        "words": np.frombuffer(" ".join(table).encode(), dtype=np.uint8),
        "word_vectors": np.round(31 * reduced / abs(reduced).max(axis=1, keepdims=True)).astype(np.int8),
        "rarity": np.clip(rarity, 0.05, 1).astype(np.float16),
    }


def fit_projections(documents: Sequence[Document]) -> dict[str, NDArray]:
    """Stretches the directions in which whole documents differ, so that broad subjects count for more."""
    encoder = load_encoder()
    on_topic = ([text for text, off in zip(d.sentences, d.off, strict=True) if not off] for d in documents)
    encoded = [encoder.encode(texts) for texts in on_topic if len(texts) > 1]
    every = np.vstack(encoded)
    centres = np.array([vectors.mean(axis=0) for vectors in encoded])
    energy, axes = np.linalg.eigh(centres.T @ centres)
    references = REFERENCE_PROMPTS.read_text(encoding="utf-8").splitlines()
    arrays = {
        "centre": every.mean(axis=0),
        "projection": axes * np.sqrt(np.clip(energy / energy.mean(), *STRETCH_LIMITS)),
        "reference_prompts": encoder.encode([topic_text(text) for text in references]),
    }
    return {name: array.astype(np.float16) for name, array in arrays.items()}
