import numpy as np

from scoring.paraphrase.nli.model import LABELS, NLI_REPOSITORY, load_nli_model
from tests.needs import needs_torch

PAIRS = [
    ("a dog runs.", "an animal moves."),
    ("owls hunt mice at night.", "mice hunt owls at night."),
    ("the bridge was shut after the storm.", "the storm lasted for three days and nobody slept."),
    # Over 128 tokens apart, distances share buckets.
    ("sam has a red kite. " + "the wind blew over the hill all day. " * 18, "sam has no kite."),
]


def test_the_two_directions_differ():
    forward, backward = load_nli_model().infer(*PAIRS[0]).logits.argmax(axis=1)
    assert (LABELS[forward], LABELS[backward]) == ("entailment", "neutral")


@needs_torch
def test_the_exported_graph_agrees_with_transformers():
    import torch
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(NLI_REPOSITORY)
    original = transformers.AutoModelForSequenceClassification.from_pretrained(NLI_REPOSITORY)
    for first, second in PAIRS:
        with torch.no_grad():
            expected = original(**tokenizer([first, second], [second, first], return_tensors="pt")).logits
        exported = load_nli_model().infer(first, second).logits
        assert np.corrcoef(exported.ravel(), expected.numpy().ravel())[0, 1] > 0.98
