"""From labelled pairs to an `extra-trees` model folder."""

from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from scoring.lab.paraphrase.evaluation.report import Report, compare
from scoring.lab.paraphrase.labelled import LabelledPair
from scoring.lab.paraphrase.training.pairs import borrowed_pairs, count_labels, fittable, label_kind
from scoring.lab.paraphrase.training.trees import fit_trees
from scoring.model_folders import prepare_folder, save_model
from scoring.parallel import in_order
from scoring.paraphrase.evidence import gather_evidence
from scoring.paraphrase.features.description import Description, describe
from scoring.paraphrase.results import DIMENSIONS
from scoring.paraphrase.trees.model import KIND


def train(
    pairs: Sequence[LabelledPair], folder: Path, *, paper_only: bool = False, seed: int = 0
) -> dict[str, Report]:
    """Fits on every pair outside the test split, and returns cross-validated figures."""
    own = fittable(pairs)
    prepare_folder(folder)
    fitted = own + borrowed_pairs(own)
    model, unseen = fit_trees(fitted, describe_pairs(fitted, paper_only), seed)
    training = {
        "pairs": count_labels(fitted),
        "features": len(model.feature_names),
        "paper_only": paper_only,
        "seed": seed,
    }
    save_model(folder, KIND, model.files(), training)
    reports = {}
    for kind in dict.fromkeys(map(label_kind, own)):
        rows = [row for row, pair in enumerate(own) if label_kind(pair) == kind]
        scores = [dict(zip(DIMENSIONS, unseen[row].tolist(), strict=True)) for row in rows]
        reports[f"{kind}, cross-validated by source, before caps"] = compare(
            [own[row] for row in rows], scores
        )
    return reports


def describe_pairs(pairs: Sequence[LabelledPair], paper_only: bool = False) -> list[Description]:
    def described(pair: LabelledPair) -> Description:
        return describe(gather_evidence(pair.source, pair.paraphrase, pair.kept_terms), paper_only)

    return list(tqdm(in_order(described, pairs), "Reading pairs", len(pairs), unit="pair", leave=False))
