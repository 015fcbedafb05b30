"""Where probabilities become labels and verdicts. The model card says what each was chosen on."""

import numpy as np

from scoring.relevance.judge.prompt_kind import PromptKind
from scoring.relevance.results import Strictness

# In log-odds: gentle wants about three times the odds that normal does, and strict less than half.
CAUTION: dict[Strictness, float] = {"gentle": 1.2, "normal": 0.0, "strict": -0.9}

# The probability from which a sentence is `off`, by the number of sentences in its text. Good sentences
# of a short text have little to lean on and score higher, so this keeps false flags near 2% for both.
# The very shortest texts lean on the prompt instead.
OFF_FROM_BY_LENGTH = {4: 0.22, 6: 0.38, 10: 0.38, 16: 0.125}
# A bare title gives the networks little to measure against, so a long essay's tangents score lower.
OFF_FROM_UNDER_A_TITLE = OFF_FROM_BY_LENGTH | {16: 0.075}
UNSURE_MARGIN = 1.2  # in log-odds below `off`

# The networks go easy on a first or last sentence and on very short texts. A sentence that shares nothing
# with the prompt or with the rest of a relevant text is off wherever it stands.
ISOLATED_BELOW = 0.12  # both cosines
RELEVANT_TEXT_FROM = 0.25  # the median cosine of its sentences to the prompt
ISOLATED_MIN_SENTENCES = ISOLATED_MIN_TERMS = 3
ISOLATED_LOG_ODDS = 1.5

# The verdict's log-odds from which a short and a long essay are off topic, for about 1% false alarms.
SHORT_AND_LONG_WORDS = (120, 240)
OFF_TOPIC_FROM: dict[PromptKind, tuple[float, float]] = {
    "argument": (2.0, -1.0),  # nobody argues a question for long without naming it
    "reading": (1.5, 1.2),
    "other": (2.2, 1.5),
    "story": (2.8, 2.8),  # a story can show its theme and never name it
    "title": (3.0, 5.3),  # over a long essay, it is often only the label of a fuller task
}
# A page full of highlights is the harshest mistake, and a title is the weakest ground for it.
ALL_OFF_UNDER_A_TITLE_FROM = 1.0  # in log-odds above the verdict's own threshold
NEAR_PROMPT = 0.2  # in an off-topic essay, a sentence with this cosine to the prompt is only `unsure`

DRIFTS_FROM_SENTENCES = 2
DRIFTS_FROM_SHARE = 0.1  # of the words: one highlight in a short text is a drift
CERTAIN = 0.8  # and so is one highlight this probable, in a text of any length


def off_from(sentences: int, kind: PromptKind, strictness: Strictness) -> float:
    """In calibrated log-odds."""
    by_length = OFF_FROM_UNDER_A_TITLE if kind == "title" else OFF_FROM_BY_LENGTH
    probability = np.interp(sentences, list(by_length), list(by_length.values()))
    return float(np.log(probability / (1 - probability))) + CAUTION[strictness]


def off_topic_from(kind: PromptKind, words: int) -> float:
    return float(np.interp(words, SHORT_AND_LONG_WORDS, OFF_TOPIC_FROM[kind]))
