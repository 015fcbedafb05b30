"""What the sentence encoder and the NLI model make of a pair."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scoring.paraphrase.features.alignment import alignment_features
from scoring.paraphrase.features.sentence import Features, unit
from scoring.paraphrase.features.wording import model_text
from scoring.paraphrase.nli.model import LABELS, TAPPED_LAYERS, Inference, load_nli_model
from scoring.text.encoder import load_encoder

ALIGNED_LAYERS = (3, 6, 8)  # higher layers hold the verdict more than the words
POOLED_LAYERS = (8, 10, 12)


@dataclass(frozen=True, eq=False)
class NeuralReading:
    features: Features
    state: NDArray[np.float32]  # pooled hidden states: too many numbers for trees, so probes read them


def read_neurally(source: str, paraphrase: str) -> NeuralReading:
    texts = model_text(source), model_text(paraphrase)
    first, second = load_encoder().encode(texts)
    inference = load_nli_model().infer(*texts)
    features = {"encoder.cosine": float(first @ second), **_verdicts(inference), **_alignments(inference)}
    return NeuralReading(features, _pooled(inference))


def _verdicts(inference: Inference) -> Features:
    centred = inference.logits - inference.logits.mean(axis=1, keepdims=True)
    rows = {"forward": centred[0], "backward": centred[1], "least": centred.min(0), "most": centred.max(0)}
    return {
        f"nli.{name}.{label}": float(logit)
        for name, row in rows.items()
        for label, logit in zip(LABELS, row, strict=True)
    }


def _alignments(inference: Inference) -> Features:
    features = {}
    for layer in ALIGNED_LAYERS:
        forward, backward = _segments(inference.states[TAPPED_LAYERS.index(layer)], inference.lengths)
        source, paraphrase = forward[0] + backward[1], forward[1] + backward[0]
        for name, value in alignment_features(unit(source) @ unit(paraphrase).T).items():
            features[f"nli.layer_{layer}.{name}"] = value
    return features


def _pooled(inference: Inference) -> NDArray[np.float32]:
    """Summed over both directions, but for one difference, which tells leaving out from adding."""
    first_tokens = inference.states[-1][:, 0]
    last = _segments(inference.states[-1], inference.lengths)
    parts = [
        first_tokens.sum(axis=0),
        first_tokens[0] - first_tokens[1],
        sum(premise.mean(axis=0) for premise, _ in last),
        sum(hypothesis.max(axis=0) for _, hypothesis in last),
    ]
    for layer in POOLED_LAYERS:
        segments = _segments(inference.states[TAPPED_LAYERS.index(layer)], inference.lengths)
        parts.append(sum(hypothesis.mean(axis=0) for _, hypothesis in segments))
    return np.concatenate(parts)


def _segments(states: NDArray[np.float32], lengths: tuple[int, int]) -> list[tuple[NDArray, NDArray]]:
    """The premise's tokens and the hypothesis's, in each direction."""
    return [
        (tokens[1 : length + 1], tokens[length + 2 : -1])
        for tokens, length in zip(states, lengths, strict=True)
    ]
