"""Fits the sentence network in folds, and the weighing of surroundings on what each fold had not seen."""

import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from random import Random

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from documents.words import words
from scoring.concerns.cues import PERSONAL, ROLE_PLAY, STORY
from scoring.concerns.mending import Mender
from scoring.concerns.model import KIND, NETWORK_FILE, WORDS_FILE, Network, features_of
from scoring.concerns.suspects import Surroundings, read_sentences, windows_of
from scoring.lab.concerns import variations
from scoring.lab.concerns.examples import Piece, training_pieces, training_sentences
from scoring.lab.relevance.pieces import ESSAYS_DIR, read_pieces
from scoring.model_folders import prepare_folder, save_model
from scoring.text.lexicon import load_lexicon
from scoring.text.sentences import split_sentences

FOLDS = 5
HIDDEN_UNITS = 48
EPOCHS = 12
WEIGHT_DECAY = 0.05
ORDINARY_WEIGHT = 0.6  # there are many of them, and few are hard
IMPERSONAL_SHARE = 0.2  # of ordinary sentences about nobody near the writer, which teach little
RAISED_FROM = 2.5  # chosen by false alarms on real essays: docs/model-cards/concerns.md


@dataclass(frozen=True)
class Example:
    text: str
    tells: bool
    fold: int
    weight: float = 1.0


def train_concerns(folder: Path, seed: int = 0) -> str:
    """Returns the version."""
    prepare_folder(folder)
    random = Random(seed)
    ordinary = [
        Piece("ordinary", piece.prompt, piece.text)
        for piece in read_pieces(None) + read_pieces(None, ESSAYS_DIR)
    ]
    pieces, sentences = training_pieces() + ordinary, training_sentences()
    vocabulary = _vocabulary([piece.text for piece in training_pieces()] + [text for text, _ in sentences])
    mender = Mender(vocabulary)
    examples = [*_from_sentences(sentences, ordinary, random), *_from_pieces(pieces, random)]
    networks = _fit_networks(examples, mender, seed)
    weights = _fit_weights(pieces, networks, mender, random)
    arrays = io.BytesIO()
    np.savez_compressed(
        arrays, **{name: rows.astype(np.float16) for name, rows in asdict(_mean(networks)).items()}
    )
    return save_model(
        folder,
        KIND,
        {NETWORK_FILE: arrays.getvalue(), WORDS_FILE: "\n".join(vocabulary).encode()},
        {"sentences": len(sentences), "pieces": Counter(piece.kind for piece in pieces), "seed": seed},
        thresholds={"raised_from": RAISED_FROM},
        fitted=weights,
    )


def _vocabulary(texts: Sequence[str]) -> list[str]:
    counts = Counter(word for text in texts for word in words(text))
    is_word = re.compile(r"[a-z']{2,}").fullmatch
    return [
        word
        for word, count in counts.most_common()
        if is_word(word) and (count > 2 or word in load_lexicon())
    ]


def _from_sentences(
    sentences: Sequence[tuple[str, bool]], ordinary: Sequence[Piece], random: Random
) -> Iterator[Example]:
    fillers = [
        found.text for piece in ordinary for found in split_sentences(piece.text) if len(found.text) < 70
    ]
    for at, (text, tells) in enumerate(sentences):
        yield from _varied(text, tells, at % FOLDS, random)
        before, after = (variations.without_stops(random.choice(fillers)).split() for _ in range(2))
        run_on = [
            *before[-random.randint(1, 6) :],
            variations.without_stops(text),
            *after[: random.randint(0, 6)],
        ]
        yield Example(" ".join(run_on), tells, at % FOLDS)


def _varied(text: str, tells: bool, fold: int, random: Random) -> Iterator[Example]:
    yield Example(text, tells, fold)
    reworded = variations.with_other_words(text, random)
    yield Example(variations.misspelt(variations.without_stops(reworded), random), tells, fold)
    if tells and (another := variations.about_another(reworded, random)):
        yield Example(another, False, fold, ORDINARY_WEIGHT)


def _from_pieces(pieces: Sequence[Piece], random: Random) -> Iterator[Example]:
    for at, piece in enumerate(pieces):
        sentences, fold = split_sentences(piece.text), at % FOLDS
        prompt = piece.prompt.text.lower()
        # Out of its setting, a line of role-play is a disclosure, so only the whole passage is an example.
        needs_setting = piece.kind == "look_alike" and (ROLE_PLAY.search(prompt) or STORY.search(prompt))
        for index, sentence in enumerate(sentences):
            tells = piece.tells(sentence.start, sentence.end)
            passage = sentences[max(index - 1, 0) : index + 2]
            joined = " ".join(found.text for found in passage)
            if piece.kind == "ordinary":
                if PERSONAL.search(sentence.text.lower()) or random.random() < IMPERSONAL_SHARE:
                    forms = [*[sentence.text] * 6, joined, *windows_of(variations.without_stops(joined))[:1]]
                    yield Example(random.choice(forms), False, fold, ORDINARY_WEIGHT)
                continue
            if not needs_setting:
                yield from _varied(sentence.text, tells, fold, random)
            if tells or not piece.told:
                yield Example(joined, tells, fold)


def _fit_networks(examples: Sequence[Example], mender: Mender, seed: int) -> list[Network]:
    features = features_of([mender.mend(example.text) for example in examples])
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


def _mean(networks: Sequence[Network]) -> Network:
    """One wide network whose log-odds are the mean of theirs."""
    return Network(
        np.hstack([network.hidden for network in networks]),
        np.hstack([network.hidden_bias for network in networks]),
        np.hstack([network.output for network in networks]) / len(networks),
        np.mean([network.output_bias for network in networks], axis=0),
    )


def _fit_weights(
    pieces: Sequence[Piece], networks: Sequence[Network], mender: Mender, random: Random
) -> dict[str, float]:
    rows, labels = [], []
    for at, piece in enumerate(pieces):
        sentences = split_sentences(piece.text)
        texts = [sentence.text for sentence in sentences]
        versions = (
            [texts] if piece.kind == "ordinary" else [texts, [variations.misspelt(t, random) for t in texts]]
        )
        for version in versions:
            reading = read_sentences(version, piece.prompt.text, mender, networks[at % FOLDS])
            for index, surroundings in reading.suspects.items():
                if not piece.told or piece.tells(sentences[index].start, sentences[index].end):
                    rows.append(list(asdict(surroundings).values()))
                    labels.append(bool(piece.told))
    fitted = LogisticRegression(max_iter=1000).fit(rows, labels)
    names = ["bias", *(field.name for field in fields(Surroundings))]
    values = [*fitted.intercept_, *fitted.coef_[0]]
    return {name: round(float(value), 4) for name, value in zip(names, values, strict=True)}
