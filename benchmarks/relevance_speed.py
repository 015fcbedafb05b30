"""The whole analysis of some essays, against sentence-transformers merely encoding their sentences.

    ./run python benchmarks/relevance_speed.py CORPUS_DIR/essays/ellipse

Both sides get two cores and load their models before the clock starts. Draftlight uses two
processes, as two workers would; sentence-transformers uses two threads.
"""

import argparse
import csv
import json
import multiprocessing
import os
import sys
import time
import tracemalloc
from collections.abc import Callable
from multiprocessing.synchronize import Barrier
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before numpy loads: each process has one core
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from baseline import install_baseline

from scoring.limits import MAX_ESSAY_CHARS
from scoring.relevance.analysis import analyse_essay
from scoring.relevance.results import Prompt
from scoring.text.encoder import load_encoder
from scoring.text.sentences import split_sentences

CORES = 2
BASELINE = "sentence-transformers/all-MiniLM-L6-v2"
WARM_UP = ("Dogs are good pets. They like long wallks, zzqx.", Prompt("Write about an animal."))

Essay = tuple[str, Prompt]


def read_essays(folder: Path, count: int) -> list[Essay]:
    with (folder / "prompts.csv").open(encoding="utf-8", newline="") as file:
        prompts = {row["prompt_id"]: Prompt(row["text"]) for row in csv.DictReader(file)}
    with (folder / "essays.jsonl").open(encoding="utf-8") as file:
        return [(row["text"], prompts[row["prompt_id"]]) for row in map(json.loads, file)][:count]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def warm_up(ready: Barrier) -> None:
    analyse_essay(*WARM_UP)
    ready.wait()


def time_analysis(essays: list[Essay]) -> float:
    context = multiprocessing.get_context("spawn")
    ready = context.Barrier(CORES + 1)
    with context.Pool(CORES, warm_up, (ready,)) as pool:
        ready.wait(timeout=600)
        return seconds(lambda: pool.starmap(analyse_essay, essays, chunksize=2))


def time_baseline(essays: list[Essay]) -> dict[str, float]:
    import torch
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(CORES)
    model = SentenceTransformer(BASELINE, device="cpu")
    split = [[sentence.text for sentence in split_sentences(text)] for text, _ in essays]
    model.encode([WARM_UP[0]])
    return {
        "an essay a call": seconds(lambda: [model.encode(sentences) for sentences in split]),
        "all in one call": seconds(lambda: model.encode([text for essay in split for text in essay])),
    }


def report_second_check(text: str, prompt: Prompt) -> None:
    analyse_essay(*WARM_UP)
    first = seconds(lambda: analyse_essay(text, prompt))
    encoded = load_encoder().vector_of.cache_info().misses
    second = seconds(lambda: analyse_essay(f"{text}\nThat is what I have come to believe.", prompt))
    encoded = load_encoder().vector_of.cache_info().misses - encoded
    print(
        f"a check {first * 1000:.0f} ms; after an edit {second * 1000:.0f} ms, encoding {encoded} sentence(s)"
    )


def report_growth(essays: list[Essay]) -> None:
    joined, prompt = "\n".join(text for text, _ in essays), essays[0][1]
    for length in (MAX_ESSAY_CHARS // 4, MAX_ESSAY_CHARS // 2, MAX_ESSAY_CHARS):
        text = joined[:length]
        load_encoder().vector_of.cache_clear()
        taken = seconds(lambda text=text: analyse_essay(text, prompt))  # type: ignore[misc]
        tracemalloc.start()
        analyse_essay(text, prompt)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"{len(text):7,} characters: {taken:.2f} s, {peak / 1e6:.0f} MB beside the models")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path, help="a folder with prompts.csv and essays.jsonl")
    parser.add_argument("--essays", type=int, default=200)
    options = parser.parse_args()
    install_baseline()
    essays = read_essays(options.corpus, options.essays)
    analysis = time_analysis(essays)
    print(f"whole analysis of {len(essays)} essays: {analysis:.2f} s")
    for way, taken in time_baseline(essays).items():
        print(f"sentence-transformers, {way}: {taken:.2f} s, {taken / analysis:.1f} times as long")
    report_second_check(*essays[0])
    report_growth(essays)


if __name__ == "__main__":
    main()
