"""The meaning check's fitted parts: linear readings of the NLI model's states, and what each is given."""

import io
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import Any

import numpy as np

from scoring.model_folders import opening
from scoring.paraphrase.meaning.comparison import Comparison, Floats
from scoring.paraphrase.model import MEANING_CHECKS, SHIPPED_MEANING_CHECK

HEADS_FILE = "heads.npz"
OUTCOMES = ("kept", "changed", "left_out")
CHANGE_KINDS = ("thing", "quantity", "time", "roles", "cause", "hedge", "negation", "added", "detail")
FORMS = ("sound", "broken", "shuffled")


@dataclass(frozen=True, eq=False)
class Head:
    weights: Floats  # inputs x classes
    offsets: Floats

    def logits(self, inputs: Floats) -> Floats:
        return inputs @ self.weights + self.offsets

    def odds(self, inputs: Floats) -> Floats:
        """The log-odds of a head that says yes or no."""
        return self.logits(inputs)[..., 0]

    def chances(self, inputs: Floats) -> Floats:
        logits = self.logits(inputs)
        powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
        return powers / powers.sum(axis=-1, keepdims=True)


@dataclass(frozen=True, eq=False)
class Heads:
    altered: Head  # a word of the attempt: does it change the meaning?
    lost: Head  # a word of the source: was it changed or left out?
    whole: Head  # OUTCOMES, from the pair's state
    outcome: Head  # OUTCOMES, from `outcome_inputs`
    kind: Head  # CHANGE_KINDS, from `kind_inputs`
    faulty: Head  # a word of the attempt: does it break the grammar?
    form: Head  # FORMS, from `form_inputs`

    def files(self) -> dict[str, bytes]:
        arrays: dict[str, Any] = {}
        for field in fields(self):
            head = getattr(self, field.name)
            arrays |= {f"{field.name}.weights": head.weights, f"{field.name}.offsets": head.offsets}
        packed = io.BytesIO()
        np.savez_compressed(packed, **arrays)
        return {HEADS_FILE: packed.getvalue()}


def read_heads(files: Mapping[str, bytes]) -> Heads:
    with np.load(io.BytesIO(files[HEADS_FILE]), allow_pickle=False) as arrays:
        names = [field.name for field in fields(Heads)]
        return Heads(*(Head(arrays[f"{name}.weights"], arrays[f"{name}.offsets"]) for name in names))


@cache
def load_heads() -> Heads:
    with opening(SHIPPED_MEANING_CHECK, MEANING_CHECKS) as files:
        return read_heads(files)


def outcome_inputs(
    comparison: Comparison, altered: Floats, lost: Floats, whole: Floats, seen: Floats
) -> Floats:
    """The other heads' readings, the NLI model's own verdicts, and the clues."""
    verdicts = comparison.logits[:, 1:] - comparison.logits[:, :1]
    return np.concatenate([verdicts.ravel(), _peaks(altered), _peaks(lost), whole - whole.mean(), seen])


def kind_inputs(comparison: Comparison, altered: Floats, lost: Floats) -> Floats:
    """The states of the words most to blame in each text."""
    sides = ((comparison.attempt_words, altered), (comparison.source_words, lost))
    return np.concatenate([_shares(odds) @ states for states, odds in sides])


def form_inputs(words: Floats) -> Floats:
    return words.mean(axis=0)


def _peaks(odds: Floats) -> Floats:
    ranked = np.sort(odds)[::-1]
    return np.array([ranked[0], ranked[:3].mean(), ranked.mean()])


def _shares(odds: Floats) -> Floats:
    powers = np.exp(odds - odds.max())
    return powers / powers.sum()
