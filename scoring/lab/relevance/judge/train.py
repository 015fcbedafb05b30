"""The whole of `manage train_relevance`."""

import sys
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from scoring.errors import BadInput
from scoring.lab.relevance.judge.documents import PIECES, Document, excerpts, from_piece, read_corpus
from scoring.lab.relevance.judge.examples import Pool, prose_examples, sentence_examples
from scoring.lab.relevance.judge.fit_sentences import export, fit_network, predict, with_features
from scoring.lab.relevance.judge.fit_space import fit_lexicon, fit_projections
from scoring.lab.relevance.judge.fit_verdict import fit_verdict, verdict_rows
from scoring.lab.relevance.judge.network import Ensemble
from scoring.lab.relevance.judge.tuned import TUNED
from scoring.lab.relevance.pieces import Piece
from scoring.model_folders import prepare_folder, save_model
from scoring.relevance.judge.calibration import fit_calibration
from scoring.relevance.judge.folder import ARRAYS_FILE, KIND, NETWORK_FILE
from scoring.relevance.judge.space import Space
from scoring.text.vectors import load_word_vectors

MIN_PROMPTS_IN_FOLD = 3  # foreign sentences come from the other prompts of a fold
VERDICT_ROUNDS = 2
PROSE_EPOCHS = 3


@dataclass(frozen=True)
class Recipe:
    folds: int = 4  # one network for each; what ships is their mean
    rounds: int = 5  # times that each document is made into essays
    epochs: int = 5
    prose_networks: int = 2
    excerpts: int = 400  # at most, from each corpus
    seed: int = 0


def train_relevance(pieces: Sequence[Piece], corpora: Sequence[Path], output: Path, recipe: Recipe) -> None:
    prepare_folder(output)
    _report("Reading the corpora")
    texts = [list(read_corpus(path)) for path in corpora]
    documents = [from_piece(piece) for piece in pieces]
    for path, corpus in zip(corpora, texts, strict=True):
        if not (found := excerpts(path.name, corpus, recipe.excerpts)):
            raise BadInput(f"{path} has no document of 14 or more sentences. Blank lines part documents.")
        documents += found
    lexicon = fit_lexicon([*texts, [piece.text for piece in pieces]], load_word_vectors())
    fit_models(documents, lexicon, output, recipe)


def fit_models(
    documents: Sequence[Document], lexicon: dict[str, NDArray], output: Path, recipe: Recipe
) -> None:
    folds = _folds(documents, recipe.folds)
    _report(f"Encoding {sum(len(document.sentences) for document in documents):,} sentences")
    arrays = lexicon | fit_projections(documents)
    space = Space.from_arrays(arrays)
    pools = [Pool(space, fold, recipe.seed + at) for at, fold in enumerate(folds)]

    _report("Training the verdict")
    rows, off = zip(*(verdict_rows(pool, VERDICT_ROUNDS) for pool in pools), strict=True)
    arrays |= fit_verdict(np.vstack(rows), np.concatenate(off), recipe.seed).to_arrays()

    prose = Pool(space, [document for document in documents if document.source != PIECES], recipe.seed)
    prose_networks = []
    for at in range(recipe.prose_networks):
        _report(f"Training prose network {at + 1} of {recipe.prose_networks}")
        spliced = [with_features(prose, made) for made in prose_examples(prose, recipe.rounds + 3)]
        prose_networks.append(fit_network(spliced, PROSE_EPOCHS, recipe.seed + at))

    essays = [
        [with_features(pool, made) for made in sentence_examples(pool, recipe.rounds)] for pool in pools
    ]
    networks, log_odds, labels = [], [], []
    for at, held_out in enumerate(essays):
        _report(f"Training sentence network {at + 1} of {len(essays)}")
        others = [essay for fold in essays if fold is not held_out for essay in fold]
        networks.append(fit_network(others, recipe.epochs, recipe.seed + at))
        written = [essay for essay in held_out if essay.kind == "written"]
        log_odds.append(predict(Ensemble(networks[-1:], prose_networks), written))
        labels += [essay.off for essay in written]
    calibration = fit_calibration(np.concatenate(log_odds), np.concatenate(labels))

    with TemporaryDirectory() as scratch:
        files = [Path(scratch, ARRAYS_FILE), Path(scratch, NETWORK_FILE)]
        np.savez_compressed(files[0], allow_pickle=False, **arrays)
        export(Ensemble(networks, prose_networks), essays[0][0].features, files[1])
        save_model(
            output,
            KIND,
            {file.name: file.read_bytes() for file in files},
            asdict(recipe),
            thresholds=asdict(TUNED),
            fitted={"calibration": asdict(calibration)},
        )


def _folds(documents: Sequence[Document], count: int) -> list[list[Document]]:
    folds: list[list[Document]] = [[] for _ in range(count)]
    for document in documents:
        folds[zlib.crc32(document.group.encode()) % count].append(document)
    if any(len({d.group for d in fold if d.source == PIECES}) < MIN_PROMPTS_IN_FOLD for fold in folds):
        raise BadInput(f"The labelled pieces have too few prompts for {count} folds. Add more prompts.")
    return folds


def _report(step: str) -> None:
    print(f"{step} ...", file=sys.stderr, flush=True)
