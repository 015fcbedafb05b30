"""The flags that the training and experiment commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Mapping
from typing import Any

from scoring.lab.options import positive
from scoring.lab.paraphrase.networks.settings import DEFAULT_ENCODER, SCHEDULES, NetworkSettings

LARGEST_SEED = 2**31 - 1


def add_training_options(parser: ArgumentParser) -> None:
    epochs = ", ".join(f"{each.training.epochs} for {kind}" for kind, each in SCHEDULES.items())
    parser.add_argument(
        "--encoder",
        metavar="NAME",
        help=f"for bert: a model on Hugging Face, or a folder (default: {DEFAULT_ENCODER})",
    )
    parser.add_argument(
        "--pretrain",
        action="append",
        default=[],
        metavar="FILE",
        help="a network first trains on these pairs, such as MSRP's yes/no ones; may be given again",
    )
    parser.add_argument("--epochs", type=positive, help=f"at most (default: {epochs})")
    parser.add_argument("--seed", type=_seed, default=0)


def network_settings(kind: str, options: Mapping[str, Any]) -> NetworkSettings:
    encoder = options["encoder"] if kind == "bert" else None
    return NetworkSettings(kind, encoder or DEFAULT_ENCODER, options["epochs"], options["seed"])


def _seed(text: str) -> int:
    if not text.isdecimal() or int(text) > LARGEST_SEED:
        raise ArgumentTypeError(f"must be a whole number from 0 to {LARGEST_SEED}")
    return int(text)
