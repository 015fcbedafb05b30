"""Fits the `encoder` method's whitening to a background of pupils' sentences."""

from collections.abc import Sequence

import numpy as np
from tqdm import tqdm

from scoring.relevance.methods.whitening import Whitening
from scoring.text.encoder import load_encoder

SHRINKAGE = 1.5  # times the mean variance, added to each: full whitening would blow up noise


def fit_whitening(sentences: Sequence[str]) -> Whitening:
    encode = load_encoder().encode
    vectors = np.vstack([encode([text]) for text in tqdm(sentences, unit=" sentences", disable=None)])
    variances, axes = np.linalg.eigh(np.cov(vectors.T))
    scales = (variances / variances.mean() + SHRINKAGE) ** -0.5
    return Whitening(vectors.mean(axis=0), ((axes * scales) @ axes.T).astype(np.float32))
