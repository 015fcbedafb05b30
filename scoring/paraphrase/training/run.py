"""From labelled pairs to a model folder."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from scoring.errors import BadInput
from scoring.parallel import in_order
from scoring.paraphrase.evaluation.report import Report, compare
from scoring.paraphrase.evidence import gather_evidence
from scoring.paraphrase.features.description import Description, describe
from scoring.paraphrase.labelled import CORPUS_FILES, LabelledPair, read_labelled_files
from scoring.paraphrase.model import prepare_folder, save_model
from scoring.paraphrase.results import DIMENSIONS
from scoring.paraphrase.training.targets import targets_of
from scoring.paraphrase.training.trees import fit_trees
from scoring.paraphrase.trees.model import KIND
from scoring.text.words import count_words

MIN_PAIRS = 5  # one for each fold
BORROWED_EVERY = 3  # a third of the corpus serves nearly as well, and keeps a small job quick


def train(
    pairs: Sequence[LabelledPair], folder: Path, *, paper_only: bool = False, seed: int = 0
) -> dict[str, Report]:
    """Fits on every pair outside the test split, and returns cross-validated figures."""
    own = [pair for pair in pairs if not pair.is_test and count_words(pair.paraphrase)]
    if len(own) < MIN_PAIRS:
        raise BadInput(f"Training needs at least {MIN_PAIRS} pairs outside the test split; found {len(own)}.")
    prepare_folder(folder)
    fitted = own + _borrowed_pairs(own)
    model, unseen = fit_trees(fitted, describe_pairs(fitted, paper_only), seed)
    labels = Counter(_label_kind(pair) for pair in fitted)
    training = {
        "pairs": dict(labels),
        "features": len(model.feature_names),
        "paper_only": paper_only,
        "seed": seed,
    }
    save_model(folder, KIND, model.files(), training)
    reports = {}
    for kind in dict.fromkeys(map(_label_kind, own)):
        rows = [row for row, pair in enumerate(own) if _label_kind(pair) == kind]
        scores = [dict(zip(DIMENSIONS, unseen[row].tolist(), strict=True)) for row in rows]
        reports[f"{kind}, cross-validated by source, before caps"] = compare(
            [own[row] for row in rows], scores
        )
    return reports


def describe_pairs(pairs: Sequence[LabelledPair], paper_only: bool = False) -> list[Description]:
    def described(pair: LabelledPair) -> Description:
        return describe(gather_evidence(pair.source, pair.paraphrase, pair.kept_terms), paper_only)

    return list(tqdm(in_order(described, pairs), "Reading pairs", len(pairs), unit="pair", leave=False))


def _borrowed_pairs(pairs: Sequence[LabelledPair]) -> list[LabelledPair]:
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


def _label_kind(pair: LabelledPair) -> str:
    if pair.ratings:
        return "rated 1-6"
    return "yes or no" if pair.similarity is None else "similarity 0-5"
