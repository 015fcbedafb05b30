"""Trains a finished network a little further, on a few pairs from other writers or other raters."""

from collections.abc import Callable, Sequence
from pathlib import Path

from scoring.downloads.torch_setup import ensure_torch
from scoring.errors import BadInput
from scoring.lab.paraphrase.labelled import LabelledPair
from scoring.lab.paraphrase.networks.settings import SCHEDULES
from scoring.model_folders import prepare_folder
from scoring.paraphrase.model import open_folder

FITTING_SHARE = 0.9  # of the progress; the export has the rest


def fine_tune(
    folder: Path,
    pairs: Sequence[LabelledPair],
    output: Path,
    *,
    seed: int = 0,
    report_progress: Callable[[float], None] | None = None,
) -> None:
    """Writes a complete model folder. Every pair is fitted on: a few dozen leave none to stop early on."""
    files = open_folder(folder)
    if files.kind not in SCHEDULES:
        raise BadInput(f"Only a network can be fine-tuned, and the model in {folder} is {files.kind}.")
    if not pairs:
        raise BadInput("Fine-tuning needs at least one rated pair.")
    prepare_folder(output)
    ensure_torch()
    import torch

    from scoring.lab.paraphrase.networks.fitting import fit
    from scoring.lab.paraphrase.networks.storage import load_network, save_network

    network = load_network(files)
    torch.manual_seed(seed)
    report_fitting = (lambda done: report_progress(FITTING_SHARE * done)) if report_progress else None
    fit(network, pairs, SCHEDULES[files.kind].fine_tuning, "Fine-tuning", report_progress=report_fitting)
    save_network(network, output, {"fine_tuning_pairs": len(pairs), "seed": seed, "before": files.training})
    if report_progress:
        report_progress(1.0)
