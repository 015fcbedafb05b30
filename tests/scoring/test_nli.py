import numpy as np
import pytest

from scoring.paraphrase.nli.larger import LARGER_LABELS, LARGER_REPOSITORY, load_larger_nli_model
from scoring.paraphrase.nli.model import LABELS, NLI_REPOSITORY, load_nli_model
from tests.needs import needs_torch

PAIRS = [
    ("a dog runs.", "an animal moves."),
    ("owls hunt mice at night.", "mice hunt owls at night."),
    ("the bridge was shut after the storm.", "the storm lasted for three days and nobody slept."),
    # Over 128 tokens apart, distances share buckets.
    ("sam has a red kite. " + "the wind blew over the hill all day. " * 18, "sam has no kite."),
]


@pytest.mark.parametrize(
    ("load", "labels"), [(load_nli_model, LABELS), (load_larger_nli_model, LARGER_LABELS)]
)
def test_the_two_directions_differ(load, labels):
    forward, backward = load().infer(*PAIRS[0]).logits.argmax(axis=1)
    assert (labels[forward], labels[backward]) == ("entailment", "neutral")


@needs_torch
@pytest.mark.parametrize(
    ("load", "repository"), [(load_nli_model, NLI_REPOSITORY), (load_larger_nli_model, LARGER_REPOSITORY)]
)
def test_the_exported_graph_agrees_with_transformers(load, repository):
    import torch
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(repository)
    original = transformers.AutoModelForSequenceClassification.from_pretrained(repository).float()
    for first, second in PAIRS:
        with torch.no_grad():
            expected = original(**tokenizer([first, second], [second, first], return_tensors="pt")).logits
        exported = load().infer(first, second).logits
        assert np.corrcoef(exported.ravel(), expected.numpy().ravel())[0, 1] > 0.98
