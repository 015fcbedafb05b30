"""The fitted parts: a quick network for every sentence, a second opinion, and a weighing of both."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scoring.concerns.cues import sentence_cues
from scoring.concerns.mending import Mender
from scoring.concerns.second_opinion import SecondOpinion
from scoring.model_folders import Family, opening
from scoring.text.encoder import Vectors, load_encoder

KIND = "concerns"
CONCERN_MODELS = Family(
    "concern model", [KIND], "Reinstall Draftlight, or rebuild it with `manage train_concerns`."
)
SHIPPED_DIR = Path(__file__).parent / "shipped"
NETWORK_FILE = "network.npz"
OPINION_FILE = "second_opinion.npz"
WORDS_FILE = "words.txt"
VECTOR_SCALE = 5.0  # brings a unit vector's 384 small numbers near the size of the cues


def features_of(texts: Sequence[str]) -> Vectors:
    cues = np.array([sentence_cues(text) for text in texts], dtype=np.float32)
    return np.hstack([VECTOR_SCALE * load_encoder().encode(texts), cues])


@dataclass(frozen=True, eq=False)
class Network:
    hidden: Vectors
    hidden_bias: Vectors
    output: Vectors
    output_bias: Vectors

    def log_odds(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """That each text, read alone, tells of harm to its writer."""
        if not texts:
            return np.zeros(0, dtype=np.float32)
        return (
            np.maximum(features_of(texts) @ self.hidden + self.hidden_bias, 0) @ self.output
            + self.output_bias
        )


@dataclass(frozen=True, eq=False)
class Readers:
    mender: Mender
    network: Network
    second_opinion: SecondOpinion


@dataclass(frozen=True, eq=False)
class ConcernModel:
    readers: Readers
    weights: dict[str, float]  # of a suspect's `Surroundings`, and "bias"
    raised_from: float  # the weighed log-odds at which a teacher is asked to read
    version: str = ""


@cache
def load_concern_model(folder: Path = SHIPPED_DIR) -> ConcernModel:
    with (
        opening(folder, CONCERN_MODELS) as files,
        np.load(files.path(NETWORK_FILE)) as network,
        np.load(files.path(OPINION_FILE)) as opinion,
    ):
        readers = Readers(
            Mender(files[WORDS_FILE].decode().split()),
            Network(**{name: network[name].astype(np.float32) for name in network}),
            SecondOpinion(opinion["weights"], float(opinion["bias"])),
        )
        return ConcernModel(readers, dict(files.fitted), files.thresholds["raised_from"], files.version)
