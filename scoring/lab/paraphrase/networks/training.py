"""From labelled pairs to a `siamese` or `bert` model folder."""

import hashlib
import sys
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from scoring.downloads.torch_setup import ensure_torch
from scoring.lab.paraphrase.labelled import LabelledPair
from scoring.lab.paraphrase.networks.settings import DEFAULT_ENCODER, SCHEDULES, NetworkSettings
from scoring.lab.paraphrase.training.folds import draw_sources, source_of, without_sources
from scoring.lab.paraphrase.training.pairs import borrowed_pairs, count_labels, fittable
from scoring.model_folders import prepare_folder
from scoring.paraphrase.networks.inputs import WordInputs
from scoring.paraphrase.networks.model import BERT, SIAMESE

if TYPE_CHECKING:
    from scoring.lab.paraphrase.networks.network import Network

VALIDATION_SHARE = 0.1
FEWEST_VALIDATION_PAIRS = 8  # fewer would stop training at random
LARGEST_VALIDATION_SHARE = 1 / 3  # a small file cannot spare more


def train_network(
    pairs: Sequence[LabelledPair],
    folder: Path,
    settings: NetworkSettings,
    pretraining: Sequence[LabelledPair] = (),
) -> list[LabelledPair]:
    """Fits on the pairs outside the test split. Returns those of them that it kept out, to stop early."""
    own = fittable(pairs)
    validation, fitted = _validation_split(own, settings.seed)
    first = without_sources(fittable(pretraining), map(source_of, validation)) if pretraining else []
    prepare_folder(folder)
    ensure_torch()
    from scoring.lab.paraphrase.networks.fitting import fit
    from scoring.lab.paraphrase.networks.storage import save_network

    network = _new_network(settings)
    fitted += without_sources(borrowed_pairs(own), map(source_of, validation))
    schedules = SCHEDULES[settings.kind]
    if first:
        fit(network, first, schedules.pretraining, "Pretraining")
    schedule = replace(schedules.training, epochs=settings.epochs or schedules.training.epochs)
    history = fit(network, fitted, schedule, "Training", validation)
    training = {
        "pairs": count_labels(fitted),
        "pretraining_pairs": len(first),
        "validation_pairs": len(validation),
        **({"encoder": settings.encoder} if settings.kind == BERT else {}),
        "schedule": asdict(schedule),
        **asdict(history),
        "seed": settings.seed,
        "recipe": recipe_of(pairs, settings, pretraining),
    }
    print("Exporting to ONNX ...", file=sys.stderr)
    save_network(network, folder, training)
    return validation


def recipe_of(
    pairs: Sequence[LabelledPair], settings: NetworkSettings, pretraining: Sequence[LabelledPair] = ()
) -> str:
    """The same for two trainings only if they have the same pairs and settings."""
    first = fittable(pretraining) if pretraining else []
    vectors = WordInputs().fingerprint if settings.kind == SIAMESE else ""
    recipe = (fittable(pairs), first, settings, SCHEDULES[settings.kind].training, vectors)
    return hashlib.sha256(ascii(recipe).encode()).hexdigest()[:16]


def _validation_split(pairs: list[LabelledPair], seed: int) -> tuple[list[LabelledPair], list[LabelledPair]]:
    size = max(round(VALIDATION_SHARE * len(pairs)), FEWEST_VALIDATION_PAIRS)
    validation, rest = draw_sources(pairs, size, seed)
    if validation and len(validation) <= LARGEST_VALIDATION_SHARE * len(pairs):
        return validation, rest
    print("Too few pairs or sources to keep some for validation: every epoch will run.", file=sys.stderr)
    return [], list(pairs)


def _new_network(settings: NetworkSettings) -> "Network":
    import torch

    torch.manual_seed(settings.seed)
    if settings.kind == SIAMESE:
        from scoring.lab.paraphrase.networks.siamese import Siamese

        return Siamese(WordInputs())
    from scoring.lab.paraphrase.networks.bert import Bert
    from scoring.lab.paraphrase.networks.export import export_graph

    print(f"Loading {settings.encoder} ...", file=sys.stderr)
    network = Bert.pretrained(settings.encoder)
    if settings.encoder != DEFAULT_ENCODER:
        export_graph(network, quantised=False)  # one that cannot be served fails now, not after an hour
    return network
