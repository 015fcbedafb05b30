"""The training loop of both networks."""

import math
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from tqdm import tqdm

from scoring.lab.paraphrase.labelled import LabelledPair
from scoring.lab.paraphrase.networks.loss import Labels
from scoring.lab.paraphrase.networks.network import Network
from scoring.lab.paraphrase.networks.settings import Schedule

WARM_UP_SHARE = 0.1  # of the steps; after it the rates fall to nothing
MAX_GRADIENT_NORM = 1.0
SORTED_BATCHES = 8  # sorting this many by length saves most of the padding, and leaves the order random


@dataclass(frozen=True)
class History:
    validation_errors: list[float]  # after each epoch; empty without validation pairs
    kept_epoch: int


def fit(
    network: Network,
    pairs: Sequence[LabelledPair],
    schedule: Schedule,
    title: str,
    validation: Sequence[LabelledPair] = (),
    report_progress: Callable[[float], None] | None = None,
) -> History:
    """Leaves the network as it was after its best epoch. Chance comes from torch's own seed."""
    network.to(torch.accelerator.current_accelerator(check_available=True) or "cpu")
    labels = Labels.of(pairs)
    steps = schedule.epochs * math.ceil(len(pairs) / schedule.batch_size)
    optimiser, rates = _optimiser(network, schedule, steps)
    errors: list[float] = []
    best_weights, kept_epoch = None, schedule.epochs
    with tqdm(desc=title, total=steps, unit="batch", leave=False, disable=bool(report_progress)) as bar:
        for epoch in range(1, schedule.epochs + 1):
            network.train()
            for rows in _batches(pairs, schedule.batch_size):
                loss = labels.loss(_logits(network, pairs, rows), rows)
                loss.backward()
                torch.nn.utils.clip_grad_norm_(network.parameters(), MAX_GRADIENT_NORM)
                optimiser.step()
                optimiser.zero_grad()
                rates.step()
                bar.set_postfix_str(f"loss {loss.item():.2f}", refresh=False)
                bar.update()
                if report_progress:
                    report_progress(rates.last_epoch / steps)
            if not validation:
                continue
            errors.append(validation_error(network, validation, schedule.batch_size))
            bar.write(f"{title}, epoch {epoch}: validation error {errors[-1]:.4f}", file=sys.stderr)
            if errors[-1] < min(errors[:-1], default=math.inf):
                best_weights = {name: each.cpu().clone() for name, each in network.state_dict().items()}
                kept_epoch = epoch
            elif epoch - kept_epoch >= schedule.patience:
                break
    if best_weights:
        network.load_state_dict(best_weights)
    network.cpu().eval()
    return History(errors, kept_epoch)


@torch.no_grad()
def validation_error(network: Network, pairs: Sequence[LabelledPair], batch_size: int) -> float:
    network.eval()
    labels = Labels.of(pairs)
    errors = [labels.errors(_logits(network, pairs, rows), rows) for rows in _batches(pairs, batch_size)]
    return torch.cat(errors).mean().item()


def _optimiser(
    network: Network, schedule: Schedule, steps: int
) -> tuple[torch.optim.Optimizer, torch.optim.lr_scheduler.LambdaLR]:
    body = [each for name, each in network.named_parameters() if not name.startswith("head.")]
    groups = [
        {"params": body, "lr": schedule.body_rate},
        {"params": list(network.head.parameters()), "lr": schedule.head_rate},
    ]
    optimiser = torch.optim.AdamW(groups, fused=True)
    rising = math.ceil(WARM_UP_SHARE * steps)
    return optimiser, torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / rising, (steps - step) / (steps - rising + 1))
    )


def _batches(pairs: Sequence[LabelledPair], size: int) -> list[list[int]]:
    rows = torch.randperm(len(pairs)).tolist()
    for start in range(0, len(rows), size * SORTED_BATCHES):
        run = slice(start, start + size * SORTED_BATCHES)
        rows[run] = sorted(rows[run], key=lambda row: len(pairs[row].source) + len(pairs[row].paraphrase))
    batches = [rows[start : start + size] for start in range(0, len(rows), size)]
    return [batches[number] for number in torch.randperm(len(batches)).tolist()]


def _logits(network: Network, pairs: Sequence[LabelledPair], rows: list[int]) -> torch.Tensor:
    inputs = [network.read_pair(pairs[row].source, pairs[row].paraphrase) for row in rows]
    return network(**network.batch(inputs))
