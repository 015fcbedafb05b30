"""IDF, and word weights by the procedure of Rei & Cummins 2016."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from tqdm import trange

from scoring.lab.relevance.methods.corpus import Corpus
from scoring.relevance.methods.base import Matrix
from scoring.relevance.methods.embeddings import WordSpace
from scoring.relevance.methods.word_table import WordTable
from scoring.text.vectors import load_word_vectors

MOST_WORDS = 100_000  # the paper had 92,902
NEIGHBOUR_SPREAD = 2.5  # in sentences; the paper's
LEARNING_RATE = 0.1  # the paper's
BATCH_SIZE = 256  # gradients are summed, so the rate is still that of one sentence
EPOCHS = 3
SHORTEST_SUM = 0.5  # the gradient grows as 1 / length, so one sentence near zero could wreck a weight


def train_word_table(
    corpus: Corpus, file_shares: Sequence[float] | None = None, epochs: int = EPOCHS, seed: int = 0
) -> WordTable:
    shares = corpus.sentence_shares(file_shares)
    counts = sparse.csr_array(
        (np.ones(len(corpus.tokens), np.float32), corpus.tokens.copy(), corpus.starts.copy()),
        shape=(len(corpus), len(corpus.words)),
    )
    counts.sum_duplicates()
    sentences_with = counts.sign().T @ (shares * len(corpus))
    kept = np.argsort(-sentences_with, kind="stable")[:MOST_WORDS]
    words = [corpus.words[number] for number in kept]
    idfs = np.log(len(corpus) / (1 + sentences_with[kept])).astype(np.float32)

    vectors = load_word_vectors()
    space = WordSpace(vectors, words)
    known = space.known(words)
    has_vector = np.array([word in vectors.key_to_index for word in words], dtype=bool)
    weights = np.ones(len(words), dtype=np.float32)
    weights[has_vector] = _learn(counts[:, kept[has_vector]], space.rows(known), corpus, shares, epochs, seed)
    return WordTable(words, idfs, weights, unseen_idf=float(np.log(len(corpus))))


def _learn(
    counts: sparse.csr_array,
    vectors: Matrix,
    corpus: Corpus,
    shares: NDArray[np.float64],
    epochs: int,
    seed: int,
) -> Matrix:
    random = np.random.default_rng(seed)
    weights = np.ones(len(vectors), dtype=np.float32)
    for epoch in range(epochs):
        triples = draw_triples(corpus, shares, random)
        for start in trange(0, len(triples), BATCH_SIZE, desc=f"Epoch {epoch + 1} of {epochs}", disable=None):
            batch = counts[triples[start : start + BATCH_SIZE].T.ravel()]
            weights -= LEARNING_RATE * cost_and_gradient(batch, vectors, weights)[1]
    return weights


def draw_triples(
    corpus: Corpus, shares: NDArray[np.float64], random: np.random.Generator
) -> NDArray[np.int64]:
    """Rows of a sentence, a neighbour in its document, and a random sentence."""
    sentences, strangers = random.choice(len(corpus), (2, len(corpus)), p=shares)
    drawn = random.normal(0, NEIGHBOUR_SPREAD, len(corpus))
    offsets = np.copysign(np.maximum(np.abs(drawn).round(), 1), drawn).astype(np.int64)
    neighbours = np.clip(sentences + offsets, 0, len(corpus) - 1)
    usable = (neighbours != sentences) & (corpus.documents[neighbours] == corpus.documents[sentences])
    return np.column_stack([sentences, neighbours, strangers])[usable]


def cost_and_gradient(counts: sparse.csr_array, vectors: Matrix, weights: Matrix) -> tuple[float, Matrix]:
    """Of the sum of max(u·z − u·v, 0). The rows of `counts` are every u, then every v, then every z."""
    scaled = sparse.csr_array(
        (counts.data * weights[counts.indices], counts.indices, counts.indptr), counts.shape
    )
    sums = scaled @ vectors
    lengths = np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-6)
    units = sums / lengths
    u, v, z = np.split(units, 3)
    costs = (u * (z - v)).sum(axis=1)
    wrong = np.flatnonzero(np.tile((costs > 0) & u.any(axis=1) & v.any(axis=1) & z.any(axis=1), 3))
    by_unit, units = np.concatenate([z - v, -u, u])[wrong], units[wrong]
    by_sum = by_unit - units * (by_unit * units).sum(axis=1, keepdims=True)
    by_sum /= np.maximum(lengths[wrong], SHORTEST_SUM)
    entries = counts[wrong].tocoo()
    by_entry = entries.data * np.einsum("ij,ij->i", by_sum[entries.row], vectors[entries.col])
    gradient = np.bincount(entries.col, by_entry, minlength=len(weights))
    return float(np.maximum(costs, 0).sum()), gradient.astype(weights.dtype)


def describe_weights(table: WordTable, count: int = 12) -> str:
    order = np.argsort(table.weights, kind="stable")
    return "\n".join(
        f"{title}: " + ", ".join(f"{table.words[rank]} {table.weights[rank]:.2f}" for rank in ranks[:count])
        for title, ranks in (("Lowest", order), ("Highest", order[::-1]))
    )
