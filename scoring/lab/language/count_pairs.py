"""Rebuilds `word-pairs.npz` from running text."""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scoring.errors import BadInput
from scoring.language.word_pairs import BREAK, NUMBER, PAIRS_FILE, STEPS_A_NAT

# Wikipedia seldom says "I" or "you", so the small corpus that does is counted several times.
# OneStopEnglish is left out, because false hints are counted on it.
CORPUS_WEIGHTS = {"wikipedia": 1, "masc": 4}
KEPT_WORDS = 24_000
LEAST_PAIR_COUNT = 3

_TOKEN = re.compile(r"[^\W\d_]+(?=n't)|n't|'(?:s|m|re|ve|ll|d)\b|[^\W\d_]+|[0-9]|[.,()\"-]")
_BEFORE_BARE_NOUN = "in on at with for about into through have has had is was need get"
_AFTER_NOUN_PHRASE = ". , in on at with for to that which is was because but"


def count_pairs(corpora: Path, folder: Path) -> None:
    numbers: dict[str, int] = defaultdict(count().__next__)
    running = np.concatenate(
        [
            np.tile(np.fromiter(map(numbers.__getitem__, _tokens(corpora, name)), np.int32), weight)
            for name, weight in CORPUS_WEIGHTS.items()
        ]
    )
    counts = np.bincount(running)
    kept = np.argsort(-counts, kind="stable")[:KEPT_WORDS]
    every_word = list(numbers)
    words = [every_word[number] for number in kept]
    ranks = np.full(len(counts), len(kept))
    ranks[kept] = np.arange(len(kept))
    running = ranks[running]
    first, second = running[:-1], running[1:]
    both_kept = (first < len(kept)) & (second < len(kept))
    pairs, pair_counts = np.unique((first * len(kept) + second)[both_kept], return_counts=True)
    common = pair_counts >= LEAST_PAIR_COUNT
    np.savez_compressed(
        folder / PAIRS_FILE.name,
        words=np.frombuffer("\n".join(words).encode(), np.uint8),
        counts=counts[kept],
        gaps=np.diff(pairs[common], prepend=0).astype(np.uint32),
        steps=np.round(np.log(pair_counts[common]) * STEPS_A_NAT).astype(np.uint8),
        noun_uses=_noun_uses(running, words),
    )


def _tokens(corpora: Path, name: str) -> Iterator[str]:
    path = corpora / f"{name}.txt.gz"
    if not path.is_file():
        raise BadInput(f"There is no file {path}.")
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            plain = re.sub(r"[0-9]+(?:[.,][0-9]+)*[a-z]*", NUMBER, line.lower().replace("’", "'"))
            yield from _TOKEN.findall(re.sub(r"[!?;:]", BREAK, plain))


def _noun_uses(running: NDArray[np.int64], words: list[str]) -> NDArray[np.int32]:
    def among(tokens: NDArray[np.int64], listed: str) -> NDArray[np.bool_]:
        return np.isin(tokens, [number for number, word in enumerate(words) if word in listed.split()])

    ends_phrase = among(running[2:], _AFTER_NOUN_PHRASE)
    columns = [
        np.bincount(running[1:-1][ends_phrase & among(running[:-2], before)], minlength=len(words) + 1)
        for before in ("a an", "the", _BEFORE_BARE_NOUN)
    ]
    return np.stack(columns, axis=1)[: len(words)].astype(np.int32)
