"""How the networks are trained. Imports no model library."""

from dataclasses import dataclass

DEFAULT_ENCODER = "google-bert/bert-base-uncased"


@dataclass(frozen=True)
class Schedule:
    epochs: int  # at most
    batch_size: int
    body_rate: float
    head_rate: float  # of the last linear layer
    patience: int = 1  # epochs without a gain on the validation pairs before training stops


@dataclass(frozen=True)
class Schedules:
    pretraining: Schedule
    training: Schedule
    fine_tuning: Schedule


# The rates at which `bert` is trained are the paper's. In fine-tuning its head moves ten times more slowly:
# at the full rate a few steps would outweigh all that it had learned.
SCHEDULES = {
    "siamese": Schedules(
        pretraining=Schedule(3, 32, 1e-3, 1e-3),
        training=Schedule(30, 16, 1e-3, 1e-3, patience=6),
        fine_tuning=Schedule(10, 8, 5e-4, 5e-4),
    ),
    "bert": Schedules(
        pretraining=Schedule(1, 16, 1e-5, 2e-2),
        training=Schedule(3, 8, 1e-5, 2e-2),
        fine_tuning=Schedule(3, 8, 1e-5, 2e-3),
    ),
}


@dataclass(frozen=True)
class NetworkSettings:
    kind: str
    encoder: str = DEFAULT_ENCODER  # for `bert`: a name on Hugging Face, or a folder
    epochs: int | None = None
    seed: int = 0
