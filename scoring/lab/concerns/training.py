"""Fits the network and the second opinion in folds, and their weighing on what each fold had not seen."""

import io
import re
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from documents.words import words
from scoring.concerns.mending import Mender
from scoring.concerns.model import KIND, NETWORK_FILE, OPINION_FILE, WORDS_FILE, Network, Readers, features_of
from scoring.concerns.second_opinion import SecondOpinion, states_of
from scoring.concerns.suspects import Surroundings, read_sentences
from scoring.lab.concerns import variations
from scoring.lab.concerns.examples import Piece, training_pieces, training_sentences
from scoring.lab.concerns.mixing import FOLDS, Example, from_pieces, from_running_text, from_sentences
from scoring.lab.relevance.pieces import ESSAYS_DIR, read_pieces
from scoring.model_folders import prepare_folder, save_model
from scoring.text.lexicon import load_lexicon
from scoring.text.sentences import split_sentences

HIDDEN_UNITS = 48
EPOCHS = 12
WEIGHT_DECAY = 0.05
HARDEST_ORDINARY = 700  # the harmless examples that most fool the network: what the second opinion will meet
VARIED_SHARE = 0.12  # of the other variations, since each costs a pass of the NLI model
OPINION_FIT = 0.005  # scikit-learn's C; there are about as many features as examples
RAISED_FROM = 0.0  # chosen by false alarms: docs/model-cards/concerns.md


def train_concerns(folder: Path, running_text: Sequence[Path] = (), seed: int = 0) -> str:
    """Returns the version. The first-person sentences of the running text are further harmless examples."""
    prepare_folder(folder)
    random = Random(seed)
    ordinary = [
        Piece("ordinary", piece.prompt, piece.text)
        for piece in read_pieces(None) + read_pieces(None, ESSAYS_DIR)
    ]
    pieces, sentences = training_pieces() + ordinary, training_sentences()
    vocabulary = _vocabulary([piece.text for piece in training_pieces()] + [text for text, _ in sentences])
    mender = Mender(vocabulary)
    examples = [
        replace(example, text=mender.mend(example.text))
        for example in (
            *from_sentences(sentences, ordinary, random),
            *from_pieces(pieces, random),
            *from_running_text(running_text),
        )
    ]
    networks = _fit_networks(examples, seed)
    opinions = _fit_opinions(_worth_a_second_opinion(examples, networks, random))
    readers = [Readers(mender, *fitted) for fitted in zip(networks, opinions, strict=True)]
    network = {name: rows.astype(np.float16) for name, rows in asdict(_mean(networks)).items()}
    opinion = {name: np.mean([asdict(one)[name] for one in opinions], axis=0) for name in ("weights", "bias")}
    return save_model(
        folder,
        KIND,
        {
            NETWORK_FILE: _npz(network),
            OPINION_FILE: _npz(opinion),
            WORDS_FILE: "\n".join(vocabulary).encode(),
        },
        {
            "sentences": len(sentences),
            "pieces": Counter(piece.kind for piece in pieces),
            "running_text": [path.name for path in running_text],
            "seed": seed,
        },
        thresholds={"raised_from": RAISED_FROM},
        fitted=_fit_weights(pieces, readers, random),
    )


def _npz(arrays: dict[str, Any]) -> bytes:
    content = io.BytesIO()
    np.savez_compressed(content, **arrays)
    return content.getvalue()


def _vocabulary(texts: Sequence[str]) -> list[str]:
    counts = Counter(word for text in texts for word in words(text))
    is_word = re.compile(r"[a-z']{2,}").fullmatch
    return [
        word
        for word, count in counts.most_common()
        if is_word(word) and (count > 2 or word in load_lexicon())
    ]


def _fit_networks(examples: Sequence[Example], seed: int) -> list[Network]:
    features = features_of([example.text for example in examples])
    tells, folds, weights = map(np.array, zip(*((e.tells, e.fold, e.weight) for e in examples), strict=True))
    networks = []
    for fold in range(FOLDS):
        fitted = MLPClassifier((HIDDEN_UNITS,), alpha=WEIGHT_DECAY, max_iter=EPOCHS, random_state=seed + fold)
        seen = folds != fold
        with warnings.catch_warnings(
            action="ignore", category=ConvergenceWarning
        ):  # it stops early on purpose
            fitted.fit(features[seen], tells[seen], sample_weight=weights[seen])
        (hidden, output), (hidden_bias, output_bias) = fitted.coefs_, fitted.intercepts_
        networks.append(Network(hidden, hidden_bias, output[:, 0], output_bias))
    return networks


def _worth_a_second_opinion(
    examples: Sequence[Example], networks: Sequence[Network], random: Random
) -> list[Example]:
    hardness: dict[Example, float] = {}
    for fold, network in enumerate(networks):
        harmless = [one for one in examples if one.fold == fold and not one.tells and not one.is_as_written]
        hardness.update(zip(harmless, network.log_odds([one.text for one in harmless]).tolist(), strict=True))
    hardest = set(sorted(hardness, key=lambda one: -hardness[one])[:HARDEST_ORDINARY])
    return [
        one
        for one in examples
        if one.is_as_written or one in hardest or (one.weight == 1 and random.random() < VARIED_SHARE)
    ]


def _fit_opinions(examples: Sequence[Example]) -> list[SecondOpinion]:
    states = np.array([states_of(example.text) for example in examples])
    centre, spread = states.mean(axis=0), states.std(axis=0)
    tells, folds = np.array([one.tells for one in examples]), np.array([one.fold for one in examples])
    opinions = []
    for fold in range(FOLDS):
        seen = folds != fold
        fitted = LogisticRegression(C=OPINION_FIT, max_iter=300).fit(
            (states[seen] - centre) / spread, tells[seen]
        )
        weights = (fitted.coef_[0] / spread).astype(np.float32)
        opinions.append(SecondOpinion(weights, float(fitted.intercept_[0] - weights @ centre)))
    return opinions


def _mean(networks: Sequence[Network]) -> Network:
    """One wide network whose log-odds are the mean of theirs."""
    return Network(
        np.hstack([network.hidden for network in networks]),
        np.hstack([network.hidden_bias for network in networks]),
        np.hstack([network.output for network in networks]) / np.float32(len(networks)),
        np.mean([network.output_bias for network in networks], axis=0),
    )


def _fit_weights(pieces: Sequence[Piece], readers: Sequence[Readers], random: Random) -> dict[str, float]:
    rows, labels = [], []
    for at, piece in enumerate(pieces):
        sentences = split_sentences(piece.text)
        texts = [sentence.text for sentence in sentences]
        versions = (
            [texts] if piece.kind == "ordinary" else [texts, [variations.misspelt(t, random) for t in texts]]
        )
        for version in versions:
            reading = read_sentences(version, piece.prompt.text, readers[at % FOLDS])
            for index, surroundings in reading.suspects.items():
                if not piece.told or piece.tells(sentences[index].start, sentences[index].end):
                    rows.append(list(asdict(surroundings).values()))
                    labels.append(bool(piece.told))
    fitted = LogisticRegression(max_iter=1000).fit(rows, labels)
    names = ["bias", *(field.name for field in fields(Surroundings))]
    values = [*fitted.intercept_, *fitted.coef_[0]]
    return {name: round(float(value), 4) for name, value in zip(names, values, strict=True)}
