"""Fits the meaning check's heads. One that feeds another is read on sources that it was not fitted on."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from scoring.lab.paraphrase.labelled import LabelledPair
from scoring.lab.paraphrase.meaning.borrowed import corpus_examples, informal_examples, public_examples
from scoring.lab.paraphrase.meaning.examples import KEPT_KINDS, Example, Spans, read_changes
from scoring.lab.paraphrase.meaning.spoiling import spoilt_examples
from scoring.model_folders import prepare_folder, save_model
from scoring.paraphrase.evidence import gather_evidence
from scoring.paraphrase.evidence.reading import Reading
from scoring.paraphrase.meaning.clues import clues
from scoring.paraphrase.meaning.comparison import Comparison, Floats, compare, word_forms_in
from scoring.paraphrase.meaning.heads import (
    CHANGE_KINDS,
    FORMS,
    OUTCOMES,
    Head,
    Heads,
    form_inputs,
    kind_inputs,
    outcome_inputs,
)
from scoring.paraphrase.meaning.names import name_spellings
from scoring.paraphrase.model import MEANING_KIND

FOLDS = 4
# The inverse strength of each head's penalty. States have far more numbers than there are examples.
STATE_FREEDOM, WHOLE_FREEDOM, KIND_FREEDOM, OUTCOME_FREEDOM = 0.003, 0.01, 0.02, 0.3

Flags = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class ReadPair:
    example: Example
    comparison: Comparison
    seen: Floats
    altered: Flags  # for each word of the attempt
    lost: Flags  # and of the source
    is_located: bool  # whether those flags can be trusted

    @property
    def outcome(self) -> int:
        kind = self.example.kind
        return OUTCOMES.index("kept" if kind in KEPT_KINDS else kind if kind == "left_out" else "changed")


@dataclass(frozen=True, eq=False)
class ReadForm:
    example: Example
    words: Floats
    faulty: Flags

    @property
    def form(self) -> int:
        return FORMS.index(self.example.kind if self.example.kind in FORMS else "sound")


def train_meaning_check(public: Sequence[LabelledPair], output: Path) -> str:
    """Returns the version."""
    prepare_folder(output)
    pairs, forms = read_examples(public)
    heads = Heads(**fit_meaning(pairs)[0], **fit_grammar(forms)[0])
    return save_model(output, MEANING_KIND, heads.files(), {"pairs": len(pairs), "sentences": len(forms)})


def read_examples(public: Sequence[LabelledPair]) -> tuple[list[ReadPair], list[ReadForm]]:
    own = read_changes()
    sound = [example for example in own if example.kind == "good"] + informal_examples()
    sentences = [*sound, *(example for example in own if example.kind == "broken")]
    sentences += spoilt_examples(sound, Random(0))
    forms = [_read_form(example) for example in tqdm(sentences, "Reading sentences", leave=False)]
    pairs = [*own, *corpus_examples(), *public_examples(public)]
    return [_read_pair(example) for example in tqdm(pairs, "Reading pairs", leave=False)], forms


def fit_meaning(pairs: Sequence[ReadPair]) -> tuple[dict[str, Head], dict[str, list[Floats]]]:
    """The heads, and each one's held-out logits for each pair."""
    folds, outcomes = _folds(pairs), [np.array([pair.outcome]) for pair in pairs]
    located, all_pairs = [pair.is_located for pair in pairs], [True] * len(pairs)
    heads, held_out = {}, {}

    def fit(name: str, inputs: list[Floats], labels: list[Any], used: list[bool], freedom: float) -> None:
        heads[name], held_out[name] = _cross_fit(inputs, labels, used, folds, freedom)

    comparisons = [pair.comparison for pair in pairs]
    altered, lost = [pair.altered for pair in pairs], [pair.lost for pair in pairs]
    fit("altered", [each.attempt_words for each in comparisons], altered, located, STATE_FREEDOM)
    fit("lost", [each.source_words for each in comparisons], lost, located, STATE_FREEDOM)
    fit("whole", [each.whole[None] for each in comparisons], outcomes, all_pairs, WHOLE_FREEDOM)
    read = list(zip(pairs, held_out["altered"], held_out["lost"], held_out["whole"], strict=True))
    stacked = [
        outcome_inputs(pair.comparison, a[:, 0], b[:, 0], c[0], pair.seen)[None] for pair, a, b, c in read
    ]
    fit("outcome", stacked, outcomes, all_pairs, OUTCOME_FREEDOM)
    named = [pair.example.kind in CHANGE_KINDS for pair in pairs]
    kinds = [np.flatnonzero(np.array(CHANGE_KINDS) == pair.example.kind) for pair in pairs]
    blamed = [kind_inputs(pair.comparison, a[:, 0], b[:, 0])[None] for pair, a, b, _ in read]
    fit("kind", blamed, kinds, named, KIND_FREEDOM)
    return heads, held_out


def fit_grammar(forms: Sequence[ReadForm]) -> tuple[dict[str, Head], dict[str, list[Floats]]]:
    folds, words = _folds(forms), [each.words for each in forms]
    in_order = [each.example.kind != "shuffled" for each in forms]
    faulty = _cross_fit(words, [each.faulty for each in forms], in_order, folds, STATE_FREEDOM)
    wholes, labels = [form_inputs(each)[None] for each in words], [np.array([each.form]) for each in forms]
    form = _cross_fit(wholes, labels, [True] * len(forms), folds, KIND_FREEDOM)
    return {"faulty": faulty[0], "form": form[0]}, {"faulty": faulty[1], "form": form[1]}


def _read_pair(example: Example) -> ReadPair:
    evidence = gather_evidence(example.source, example.attempt)
    is_kept = example.kind in KEPT_KINDS
    return ReadPair(
        example,
        compare(evidence.source, evidence.attempt, name_spellings(evidence)),
        clues(evidence),
        _flags(evidence.attempt, () if is_kept else example.spans),
        _flags(evidence.source, example.source_spans),
        is_kept or bool(example.spans or example.source_spans),
    )


def _read_form(example: Example) -> ReadForm:
    attempt = gather_evidence(example.source, example.attempt).attempt
    return ReadForm(example, word_forms_in(attempt), _flags(attempt, example.spans))


def _flags(text: Reading, spans: Spans) -> Flags:
    return np.array(
        [any(word.start < end and start < word.end for start, end in spans) for word in text.words]
    )


def _folds(items: Sequence[ReadPair | ReadForm]) -> list[int]:
    return [zlib.crc32(item.example.source.encode()) % FOLDS for item in items]


def _cross_fit(
    inputs: list[Floats], labels: list[Any], used: list[bool], folds: list[int], freedom: float
) -> tuple[Head, list[Floats]]:
    """Each item has rows of inputs and a label for each. The head is the mean of the folds' heads."""
    heads = []
    for fold in range(FOLDS):
        rows = [at for at in range(len(inputs)) if used[at] and folds[at] != fold]
        given, wanted = (np.concatenate([part[at] for at in rows]) for part in (inputs, labels))
        heads.append(_fit(given, wanted, freedom))
    mean = Head(np.mean([head.weights for head in heads], 0), np.mean([head.offsets for head in heads], 0))
    return mean, [heads[fold].logits(rows) for rows, fold in zip(inputs, folds, strict=True)]


def _fit(inputs: Floats, labels: Any, freedom: float) -> Head:
    centre, spread = inputs.mean(axis=0), inputs.std(axis=0) + 1e-6
    fitted = LogisticRegression(C=freedom, tol=1e-3, max_iter=300).fit((inputs - centre) / spread, labels)
    weights = (fitted.coef_ / spread).T
    return Head(weights.astype(np.float32), (fitted.intercept_ - centre @ weights).astype(np.float32))
