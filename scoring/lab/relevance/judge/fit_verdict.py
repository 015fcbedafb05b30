"""Trains the verdict."""

import numpy as np
import torch
from numpy.typing import NDArray

from scoring.lab.relevance.judge.examples import Pool, verdict_examples
from scoring.relevance.judge.essay_features import EVIDENCE, essay_features
from scoring.relevance.judge.verdict import VerdictModel
from scoring.text.encoder import Vectors

HIDDEN = 24
STEPS = 1500
BATCH = 512
PENALTY = 3e-4


def verdict_rows(pool: Pool, rounds: int) -> tuple[Vectors, NDArray[np.bool_]]:
    rows, off = [], []
    for example, is_off in verdict_examples(pool, rounds):
        sentences = pool.sentences.take([row for row, _ in example.lines])
        rows.append(essay_features(pool.space, sentences, pool.subject_of(example.prompt)))
        off.append(is_off)
    return np.array(rows), np.array(off)


def fit_verdict(rows: Vectors, off: NDArray[np.bool_], seed: int) -> VerdictModel:
    """Signs are constrained so that a closer fit to the prompt can never count against an essay."""
    torch.manual_seed(seed)
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-3
    inputs, targets = torch.from_numpy((rows - mean) / spread), torch.from_numpy(off).float()
    hidden, output = torch.nn.Linear(len(mean), HIDDEN), torch.nn.Linear(HIDDEN, 1)
    optimiser = torch.optim.Adam([*hidden.parameters(), *output.parameters()])
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, STEPS)
    for _ in range(STEPS):
        batch = torch.randint(len(inputs), (BATCH,))
        log_odds = output(torch.tanh(hidden(inputs[batch])))[:, 0]
        loss = torch.nn.functional.binary_cross_entropy_with_logits(log_odds, targets[batch])
        optimiser.zero_grad()
        (loss + PENALTY * (10 * hidden.weight.square().sum() + output.weight.square().sum())).backward()
        optimiser.step()
        schedule.step()
        with torch.no_grad():
            hidden.weight[:, :EVIDENCE].clamp_(min=0)
            output.weight.clamp_(max=0)
    weights = hidden.weight.detach().numpy().T / spread[:, None]
    bias = hidden.bias.detach().numpy() - mean @ weights
    return VerdictModel(weights, bias, output.weight.detach().numpy()[0], output.bias.detach().numpy()[0])
