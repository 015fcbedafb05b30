"""Prompt identification, the test of Rei & Cummins 2016: each sentence, alone, ranks all the prompts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tqdm import trange

from scoring.lab.relevance.evaluation.corpora import Essay, EssayCorpus
from scoring.relevance.methods import load_method
from scoring.relevance.methods.base import Matrix
from scoring.relevance.methods.baselines import Majority
from scoring.text.sentences import split_sentences

SENTENCES_AT_ONCE = 2_000  # bounds the memory of the sentences × prompts array


@dataclass(frozen=True)
class Identification:
    method: str
    sentences: int
    accuracy: float | None  # per cent; None without sentences
    mrr: float | None


def identify_prompts(
    corpus: EssayCorpus, essays: Sequence[Essay], method_name: str, seed: int = 0
) -> Identification:
    prompts = list(corpus.prompts.values())
    column_of = {prompt_id: column for column, prompt_id in enumerate(corpus.prompts)}
    pairs = [
        (part.text, column_of[essay.prompt_id]) for essay in essays for part in split_sentences(essay.text)
    ]
    if not pairs:
        return Identification(method_name, 0, None, None)
    if method_name == "majority":
        similarity = Majority(Counter(prompts[column] for _, column in pairs)).similarity
    else:
        similarity = load_method(method_name).similarity
    random = np.random.default_rng(seed)
    ranks: list[int] = []
    for start in trange(0, len(pairs), SENTENCES_AT_ONCE, desc=method_name, leave=False, disable=None):
        sentences, columns = zip(*pairs[start : start + SENTENCES_AT_ONCE], strict=True)
        ranks.extend(true_ranks(similarity(sentences, prompts), columns, random))
    reciprocal = 1 / np.array(ranks)
    return Identification(
        method_name, len(ranks), float(100 * (reciprocal == 1).mean()), float(100 * reciprocal.mean())
    )


def true_ranks(scores: Matrix, columns: Sequence[int], random: np.random.Generator) -> NDArray[np.int64]:
    """The rank of each row's true column, from 1, with ties broken at random."""
    true = scores[np.arange(len(scores)), columns][:, None]
    return 1 + (scores > true).sum(axis=1) + random.integers((scores == true).sum(axis=1))
