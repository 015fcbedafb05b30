"""Which pairs a model of any kind is fitted on."""

import sys
from collections import Counter
from collections.abc import Sequence

from documents.words import count_words
from scoring.errors import BadInput
from scoring.lab.paraphrase.labelled import CORPUS_FILES, LabelledPair, read_labelled_files
from scoring.lab.paraphrase.training.targets import targets_of
from scoring.paraphrase.results import DIMENSIONS

MIN_PAIRS = 5  # one for each fold
BORROWED_EVERY = 3  # a third of the corpus serves nearly as well, and keeps a small job quick


def fittable(pairs: Sequence[LabelledPair]) -> list[LabelledPair]:
    """Those outside the test split whose paraphrase has words."""
    own = [pair for pair in pairs if not pair.is_test and count_words(pair.paraphrase)]
    if len(own) < MIN_PAIRS:
        raise BadInput(f"Training needs at least {MIN_PAIRS} pairs outside the test split; found {len(own)}.")
    return own


def borrowed_pairs(pairs: Sequence[LabelledPair]) -> list[LabelledPair]:
    """A model rates all four dimensions, so those that the files never rate are learned from the corpus."""
    missing = [dimension for dimension in DIMENSIONS if not targets_of(pairs, dimension).weights.any()]
    if not missing:
        return []
    print(
        f"No pair is rated for {', '.join(missing)}: learning that from the packaged corpus.", file=sys.stderr
    )
    corpus = [pair for pair in read_labelled_files(CORPUS_FILES) if not pair.is_test]
    return [
        LabelledPair(
            pair.source, pair.paraphrase, {dimension: pair.ratings[dimension] for dimension in missing}
        )
        for pair in corpus[::BORROWED_EVERY]
    ]


def label_kind(pair: LabelledPair) -> str:
    if pair.ratings:
        return "rated 1-6"
    return "yes or no" if pair.similarity is None else "similarity 0-5"


def count_labels(pairs: Sequence[LabelledPair]) -> dict[str, int]:
    return dict(Counter(map(label_kind, pairs)))
