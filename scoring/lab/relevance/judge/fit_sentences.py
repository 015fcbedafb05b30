"""Trains the sentence networks and writes them as one ONNX file."""

import random
import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from scoring.lab.relevance.judge.examples import Example, Pool
from scoring.lab.relevance.judge.network import Ensemble, SentenceNetwork, kernels_of
from scoring.relevance.judge.features import Features, extract_features

BATCH_SENTENCES = 600
LEARNING_RATE = 4e-3
WEIGHT_DECAY = 0.1


@dataclass(frozen=True)
class Labelled:
    kind: str
    features: Features
    off: NDArray[np.float32]


def with_features(pool: Pool, example: Example) -> Labelled:
    sentences = pool.sentences.take([row for row, _ in example.lines])
    features = extract_features(pool.space, sentences, pool.subject_of(example.prompt))
    return Labelled(example.kind, features, np.array([off for _, off in example.lines], dtype=np.float32))


def fit_network(essays: Sequence[Labelled], epochs: int, seed: int) -> SentenceNetwork:
    torch.manual_seed(seed)
    rng = random.Random(seed)
    rows = torch.from_numpy(np.vstack([essay.features.sentences for essay in essays[::5]]))
    network = SentenceNetwork(rows.mean(dim=0), rows.std(dim=0) + 1e-3, len(essays[0].features.pairs))
    batches = [batch for _ in range(epochs) for batch in _batches(essays, rng)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, len(batches), pct_start=0.15)
    for batch in batches:
        sentences, pairs = _stack(essay.features for essay in batch)
        off = torch.from_numpy(np.stack([essay.off for essay in batch]))
        log_odds = network(sentences, *kernels_of(pairs))
        loss = torch.nn.functional.binary_cross_entropy_with_logits(log_odds, off, reduction="sum")
        optimiser.zero_grad()
        (loss / BATCH_SENTENCES).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
    return network.eval()


def predict(ensemble: Ensemble, essays: Sequence[Labelled]) -> NDArray[np.float32]:
    """The log-odds of all the essays' sentences, end to end."""
    with torch.no_grad():
        return np.concatenate([ensemble(*_stack([essay.features]))[0].numpy() for essay in essays])


def export(ensemble: Ensemble, sample: Features, path: Path) -> None:
    with warnings.catch_warnings():
        # The newer exporter needs onnxscript. The older one warns of batches, and serving never sends one.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            ensemble.eval(),
            _stack([sample]),
            path,
            input_names=["sentences", "pairs"],
            output_names=["log_odds"],
            dynamic_axes={"sentences": {1: "n"}, "pairs": {2: "n", 3: "n"}, "log_odds": {1: "n"}},
            dynamo=False,
        )


def _batches(essays: Sequence[Labelled], rng: random.Random) -> list[list[Labelled]]:
    """Each holds essays of one length, so nothing needs padding."""
    by_length: dict[int, list[Labelled]] = defaultdict(list)
    for essay in rng.sample(essays, len(essays)):
        by_length[len(essay.off)].append(essay)
    batches = []
    for length, alike in by_length.items():
        size = BATCH_SENTENCES // max(length, 5)
        batches += [alike[start : start + size] for start in range(0, len(alike), size)]
    return rng.sample(batches, len(batches))


def _stack(features: Iterable[Features]) -> tuple[torch.Tensor, torch.Tensor]:
    sentences, pairs = zip(*((each.sentences, each.pairs) for each in features), strict=True)
    return torch.from_numpy(np.stack(sentences)), torch.from_numpy(np.stack(pairs))
