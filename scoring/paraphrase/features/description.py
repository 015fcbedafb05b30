"""All the feature families together."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from scoring.paraphrase.evidence import Evidence
from scoring.paraphrase.features.cohesion import cohesion_indices
from scoring.paraphrase.features.complexity import complexity_indices
from scoring.paraphrase.features.neural import read_neurally
from scoring.paraphrase.features.overlap import overlap_features
from scoring.paraphrase.features.sentence import Features, Sentence, read_sentence

if TYPE_CHECKING:
    from spacy.tokens import Doc

REMEMBERED_SOURCES = 512


@dataclass(frozen=True, eq=False)
class Description:
    features: Features
    state: NDArray[np.float32]  # for the probes; empty with the paper's features alone


def describe(evidence: Evidence, paper_only: bool = False) -> Description:
    source, source_indices = _read_source(evidence.source_doc)
    paraphrase = read_sentence(evidence.paraphrase_doc)
    features = {name: value - source_indices[name] for name, value in complexity_indices(paraphrase).items()}
    features |= cohesion_indices(source, paraphrase) | overlap_features(source, paraphrase)
    if paper_only:
        return Description(features, np.empty(0, dtype=np.float32))
    neural = read_neurally(evidence.source_text, evidence.paraphrase_text)
    features |= {f"evidence.{name}": value for name, value in evidence.features().items()}
    return Description(features | neural.features, neural.state)


@lru_cache(REMEMBERED_SOURCES)
def _read_source(doc: "Doc") -> tuple[Sentence, Features]:
    sentence = read_sentence(doc)
    return sentence, complexity_indices(sentence)
