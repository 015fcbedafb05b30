"""What the two experiment commands share: their flags, and the models that those name."""

import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from scoring.lab.paraphrase.experiments.populations import Populations, read_populations
from scoring.lab.paraphrase.labelled import read_labelled_files
from scoring.lab.paraphrase.networks.settings import SCHEDULES
from scoring.lab.paraphrase.options import add_training_options, network_settings
from scoring.model_folders import prepare_folder
from scoring.paraphrase.model import KINDS

if TYPE_CHECKING:
    from scoring.lab.paraphrase.experiments.contenders import Contender

Result = TypeVar("Result")

PAPER_TREES = "paper-features"  # Extra Trees with the paper's features alone
MODELS = (PAPER_TREES, *KINDS)


def add_experiment_options(parser: ArgumentParser) -> None:
    parser.add_argument("first", type=Path, metavar="TRAIN_FILE", help="as for train_paraphrase")
    parser.add_argument("second", type=Path, metavar="TEST_FILE", help="labelled pairs by other writers")
    parser.add_argument("--models", nargs="+", choices=MODELS, default=MODELS, help="by default, all")
    parser.add_argument(
        "--work",
        type=Path,
        metavar="DIR",
        help="keep networks and scores here, and use them again while files and settings are the same",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object for each model")
    add_training_options(parser)


def populations_of(options: Mapping[str, Any]) -> Populations:
    return read_populations(options["first"], options["second"], read_labelled_files(options["pretrain"]))


def run_each_model(
    experiment: Callable[["Contender"], Result], populations: Populations, options: Mapping[str, Any]
) -> dict[str, Result]:
    from scoring.lab.paraphrase.experiments.contenders import NetworkContender, TreeContender
    from scoring.lab.paraphrase.experiments.work_folder import WorkFolder

    results = {}
    with tempfile.TemporaryDirectory() as scratch:
        work = WorkFolder(options["work"] or Path(scratch))
        prepare_folder(work.path)
        for name in dict.fromkeys(options["models"]):
            print(f"Measuring {name} ...", file=sys.stderr)
            contender: Contender
            if name in SCHEDULES:
                contender = NetworkContender(work, populations, network_settings(name, options))
            else:
                contender = TreeContender(work, populations, name == PAPER_TREES, options["seed"])
            results[name] = experiment(contender)
    return results
