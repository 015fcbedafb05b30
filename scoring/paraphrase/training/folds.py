from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from scoring.paraphrase.labelled import LabelledPair
from scoring.text.words import words

FOLDS = 5


def folds_of(pairs: Sequence[LabelledPair]) -> NDArray[np.int64]:
    """A fold for each pair. Pairs with one source share it, unless there are too few sources to go round."""
    sources = [" ".join(sorted(words(pair.source))) for pair in pairs]  # PAWS reorders a sentence's words
    number_of = {source: number for number, source in enumerate(dict.fromkeys(sources))}
    if len(number_of) < FOLDS:
        return np.arange(len(pairs)) % FOLDS
    return np.array([number_of[source] % FOLDS for source in sources])
