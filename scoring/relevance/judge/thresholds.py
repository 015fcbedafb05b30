"""Where probabilities become labels and verdicts. The model card says what each was chosen on."""

import numpy as np

from scoring.relevance.judge.prompt_kind import PromptKind
from scoring.relevance.results import Strictness

# In log-odds: gentle wants about three times the odds that normal does, and strict less than half.
CAUTION: dict[Strictness, float] = {"gentle": 1.2, "normal": 0.0, "strict": -0.9}

# The probability from which a sentence is `off`, by the number of sentences in its text. Good sentences
# of a short text have little to lean on and score higher, so this keeps false flags near 2% for both.
OFF_FROM_BY_LENGTH = {10: 0.33, 18: 0.18}
UNSURE_MARGIN = 1.2  # in log-odds below `off`

# The verdict's log-odds from which an essay is off topic. The less a prompt pins down, the more it takes.
OFF_TOPIC_FROM: dict[PromptKind, float] = {"stated": 0.0, "open": 2.0, "title": 5.5}
NEAR_PROMPT = 0.2  # in an off-topic essay, a sentence with this cosine to the prompt is only `unsure`

DRIFTS_FROM_SENTENCES = 2
DRIFTS_FROM_SHARE = 0.1  # of the words: one highlight in a short text is a drift
CERTAIN = 0.8  # and so is one highlight this probable, in a text of any length


def off_from(sentences: int, strictness: Strictness) -> float:
    """In calibrated log-odds."""
    probability = np.interp(sentences, list(OFF_FROM_BY_LENGTH), list(OFF_FROM_BY_LENGTH.values()))
    return float(np.log(probability / (1 - probability))) + CAUTION[strictness]
