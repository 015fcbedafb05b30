"""Does another paraphrase model, alone or averaged with the default, beat the default? At what cost?

python benchmarks/paraphrase_models.py MODEL_DIR...    (folders that train_paraphrase wrote)

Each model rates the corpus's test rows in a process of its own, a pair at a time. Agreement is end to end,
caps included. The interval of a gain is the middle 95% over test sets resampled by source.
"""

import argparse
import os
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

sys.path.insert(0, str(Path(__file__).parents[1]))

from scoring.lab.paraphrase.evaluation.measures import level_agreement
from scoring.lab.paraphrase.experiments.tables import figure, table_lines
from scoring.lab.paraphrase.labelled import CORPUS_FILES, read_labelled_files
from scoring.paraphrase.model import SHIPPED_MODEL, load_model, open_folder
from scoring.paraphrase.networks.model import WEIGHTS_FILE
from scoring.paraphrase.results import DIMENSIONS, level_of

RESAMPLES = 500
TESTS = [pair for pair in read_labelled_files(CORPUS_FILES) if pair.is_test]
LABELS = np.array([[pair.ratings[name] for name in DIMENSIONS] for pair in TESTS])


@dataclass(frozen=True)
class Run:
    scores: NDArray[np.float64]  # pairs x dimensions
    milliseconds: float  # of processor time, for a pair
    megabytes: float  # at the process's peak


def rate_tests(folder: Path) -> Run:
    from scoring.paraphrase.rating import rate_paraphrase

    model = load_model(folder)
    rate_paraphrase("Ice melts.", "Ice turns to water.", model=model)
    start = time.process_time()
    results = [rate_paraphrase(pair.source, pair.paraphrase, pair.kept_terms, model) for pair in TESTS]
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024 ** (2 if sys.platform == "darwin" else 1)
    scores = np.array([[getattr(result, name).score for name in DIMENSIONS] for result in results])
    return Run(scores, 1000 * seconds / len(TESTS), peak)


def levels(scores: NDArray[np.float64]) -> NDArray[np.str_]:
    return np.array([[level_of(*each) for each in zip(DIMENSIONS, row, strict=True)] for row in scores])


def weighted_f1s(labels: NDArray[np.str_], rated: NDArray[np.str_]) -> NDArray[np.float64]:
    columns = zip(DIMENSIONS, labels.T.tolist(), rated.T.tolist(), strict=True)
    return np.array([level_agreement(*column).weighted_f1 for column in columns])


def agreement_cells(scores: NDArray[np.float64], default: NDArray[np.float64]) -> list[str]:
    labels, ours, theirs = levels(LABELS), levels(scores), levels(default)

    def gain(rows: NDArray[np.intp] | slice) -> float:
        return (weighted_f1s(labels[rows], ours[rows]) - weighted_f1s(labels[rows], theirs[rows])).mean()

    sources = np.array([pair.source for pair in TESTS])
    groups = [np.flatnonzero(sources == source) for source in np.unique(sources)]
    draws = np.random.default_rng(0).integers(len(groups), size=(RESAMPLES, len(groups)))
    low, high = np.quantile(
        [gain(np.concatenate([groups[n] for n in draw])) for draw in draws], [0.025, 0.975]
    )
    interval = f"{figure(gain(slice(None)), '+')} ({figure(low, '+')} to {figure(high, '+')})"
    return [*map(figure, weighted_f1s(labels, ours)), interval]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="MODEL_DIR")
    folders = [SHIPPED_MODEL, *parser.parse_args().folders]
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        runs = list(pool.map(rate_tests, folders))
    default = runs[0].scores
    rows = [["model", *DIMENSIONS, "mean gain", "served MB", "ms a pair", "peak MB"]]
    for folder, run in zip(folders, runs, strict=True):
        files = open_folder(folder)
        size = sum(files.path(name).stat().st_size for name in files if name != WEIGHTS_FILE) / 1e6
        costs = [f"{size:.1f}", f"{run.milliseconds:.0f}", f"{run.megabytes:.0f}"]
        name = "default" if folder == SHIPPED_MODEL else files.kind
        rows.append([name, *agreement_cells(run.scores, default), *costs])
        if folder != SHIPPED_MODEL:
            rows.append(
                [f"default + {name}", *agreement_cells((run.scores + default) / 2, default), "", "", ""]
            )
    print("\n".join(table_lines(f"Weighted F1 on {len(TESTS)} model-labelled pairs", rows)))


if __name__ == "__main__":
    main()
