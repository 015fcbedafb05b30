"""Full paraphrase ratings against sentence-transformers' CrossEncoder on the NLI model alone.

    ./run python benchmarks/paraphrase_speed.py [--pairs 200]

Draftlight rates one pair at a time in each of two processes, as two workers do. The CrossEncoder gets both
cores and both directions, and is timed a pair at a time and in batches.
"""

import argparse
import os
import resource
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from multiprocessing.synchronize import Barrier
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from baseline import install_baseline

CORES = 2
CLASS_SOURCES_EVERY = 10  # a source has about eleven pairs
WARM_UP = (
    "The kettle boiled quickly.",
    "It did not take long for the water to get steemy, zzqx.",
)  # as a worker's

Pair = tuple[str, str]


def start_worker(ready: Barrier) -> None:
    from scoring.paraphrase.rating import rate_paraphrase

    rate_paraphrase(*WARM_UP)
    ready.wait()


def rate_all(pairs: Sequence[Pair]) -> float:
    """Returns the worker's peak memory in MB."""
    from scoring.paraphrase.rating import rate_paraphrase

    for pair in pairs:
        rate_paraphrase(*pair)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1024**2 if sys.platform == "darwin" else 1024
    )


def time_draftlight(pairs: Sequence[Pair]) -> tuple[float, float]:
    context = get_context("spawn")
    ready = context.Barrier(CORES + 1)
    with ProcessPoolExecutor(CORES, context, start_worker, (ready,)) as pool:
        shares = pool.map(rate_all, [pairs[core::CORES] for core in range(CORES)])
        ready.wait()
        start = time.perf_counter()
        memory = max(shares)
        return time.perf_counter() - start, memory


def time_cross_encoder(pairs: Sequence[Pair]) -> dict[str, float]:
    import torch
    from sentence_transformers import CrossEncoder

    from scoring.paraphrase.nli.model import NLI_REPOSITORY

    torch.set_num_threads(CORES)
    model = CrossEncoder(NLI_REPOSITORY, device="cpu")
    model.predict([WARM_UP])
    both_ways = [each for pair in pairs for each in (pair, pair[::-1])]
    seconds = {}
    for name, size in {"a pair at a time": 2, "in batches of 32": 32}.items():
        start = time.perf_counter()
        model.predict(both_ways, batch_size=size, show_progress_bar=False)
        seconds[name] = time.perf_counter() - start
    return seconds


def compare(pairs: Sequence[Pair]) -> None:
    ours, memory = time_draftlight(pairs)
    sources = len({source for source, _ in pairs})
    print(
        f"{len(pairs)} pairs on {sources} sources: {ours:.2f} s in full; a worker peaked at {memory:.0f} MB"
    )
    for name, seconds in time_cross_encoder(pairs).items():
        print(f"  CrossEncoder, {name}: {seconds:.2f} s, {seconds / ours:.2f} times as long")


def main() -> None:
    from scoring.lab.paraphrase.labelled import CORPUS_FILES, read_labelled_files

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=200)
    count = parser.parse_args().pairs
    install_baseline()
    corpus = read_labelled_files(CORPUS_FILES)
    spread = corpus[:: max(len(corpus) // count, 1)][:count]
    # A class answers few sentences, and what depends on a source alone is then computed once.
    sources = list(dict.fromkeys(pair.source for pair in spread))[::CLASS_SOURCES_EVERY]
    as_a_class = [pair for pair in corpus if pair.source in sources][:count]
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    for chosen in (as_a_class, spread):
        compare([(pair.source, pair.paraphrase) for pair in chosen])


if __name__ == "__main__":
    main()
