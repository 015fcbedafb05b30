"""The teacher's side-by-side comparison."""

from collections.abc import Sequence

from scoring.errors import ModelUnavailable
from scoring.relevance.methods import DEFAULT_METHOD, METHOD_NAMES, load_method

BASELINES = ("random", "majority")  # they say nothing about a sentence


def compare_methods(sentences: Sequence[str], prompt_text: str) -> dict[str, list[float]]:
    """Each method's score for each sentence, the default last. One that is not trained here is left out."""
    scores = {}
    for name in METHOD_NAMES:
        if name in BASELINES:
            continue
        try:
            scores[name] = load_method(name).similarity(sentences, [prompt_text])[:, 0].tolist()
        except ModelUnavailable:
            if name == DEFAULT_METHOD:
                raise
    return scores
