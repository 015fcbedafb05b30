"""Where probabilities become labels and verdicts. The model card says what each was chosen on.

A judge uses the values in its manifest. Those here are for a manifest that has none, as in format 1, so
they never change.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from scoring.relevance.judge.form import Finding
from scoring.relevance.judge.prompt_kind import PromptKind
from scoring.relevance.results import Strictness


@dataclass(frozen=True, eq=False)
class Thresholds:
    # In log-odds: gentle wants about three times the odds that normal does, and strict less than half.
    caution: Mapping[Strictness, float] = field(
        default_factory=lambda: {"gentle": 1.2, "normal": 0.0, "strict": -0.9}
    )

    # The probability from which a sentence is `off`, by the number of sentences in its text. Good sentences
    # of a short text have little to lean on and score higher, so this keeps false flags near 2% for both.
    # The very shortest texts lean on the prompt instead.
    off_from_by_length: Mapping[int, float] = field(
        default_factory=lambda: {4: 0.22, 6: 0.38, 10: 0.38, 16: 0.125}
    )
    # A bare title gives the networks little to measure against, so a long essay's tangents score lower.
    off_from_under_a_title: Mapping[int, float] = field(
        default_factory=lambda: {4: 0.22, 6: 0.38, 10: 0.38, 16: 0.075}
    )
    unsure_margin: float = 1.2  # in log-odds below `off`

    # The networks go easy on a first or last sentence and on very short texts. A sentence that shares nothing
    # with the prompt or with the rest of a relevant text is off wherever it stands.
    isolated_below: float = 0.12  # both cosines
    relevant_text_from: float = 0.25  # the median cosine of its sentences to the prompt
    isolated_min_sentences: int = 3
    isolated_min_terms: int = 3
    isolated_log_odds: float = 1.5

    # The verdict's log-odds from which a short and a long essay are off topic, for about 1% false alarms.
    short_and_long_words: Sequence[int] = (120, 240)
    off_topic_by_kind: Mapping[PromptKind, Sequence[float]] = field(
        default_factory=lambda: {
            "argument": (2.0, -1.0),  # nobody argues a question for long without naming it
            "reading": (1.5, 1.2),
            "other": (2.2, 1.5),
            "story": (2.8, 2.8),  # a story can show its theme and never name it
            "title": (3.0, 5.3),  # over a long essay, it is often only the label of a fuller task
        }
    )
    # A page full of highlights is the harshest mistake, and a title is the weakest ground for it.
    all_off_under_a_title_from: float = 1.0  # in log-odds above the verdict's own threshold
    near_prompt: float = 0.2  # in an off-topic essay, a sentence this near the prompt is only `unsure`

    drifts_from_sentences: int = 2
    drifts_from_share: float = 0.1  # of the words: one highlight in a short text is a drift
    certain: float = 0.8  # and so is one highlight this probable, in a text of any length

    # With a second opinion, the thresholds by length above only find the suspects, and these decide.
    suspect_off_from: float = 0.0  # in its log-odds
    short_text_words: Sequence[int] = (60, 120)  # between these, the next fades out
    in_a_short_text: float = 0.0  # added: a few sentences seldom hold an anecdote
    long_essay_words: Sequence[int] = (150, 250)  # between these, the next comes into force
    in_a_close_argument: float = 0.0  # added: where the rest keeps close to the question, a stray stands out
    close_argument_cosines: Sequence[float] = (0.2, 0.35)  # between these medians, an argument becomes close
    # Within these log-odds of that threshold, the quick opinion leaves a suspect to the language model.
    open_between: Sequence[float] = (-3.0, 3.0)
    milder_neighbour_share: float = 0.0  # of the gap to a suspect's worst sentence, taken off the others

    # A full exam prompt pins its answers down, so the verdict needs less, by the essay's words.
    full_prompt_words: int = 30
    full_prompt_off_from: Mapping[int, float] = field(default_factory=dict)
    open_subject_allowance: float = 0.0  # "review a film"
    form_counts: Mapping[Finding, float] = field(default_factory=dict)  # log-odds, under a full prompt

    # The cosine to the teacher's samples at which they count neither way, for a short and a long essay.
    like_samples: Sequence[float] = (0.51, 0.61)
    few_samples_allowance: float = 0.13  # for one, which shows only one way to answer
    samples_slope: float = 12.0  # log-odds for a whole unit of cosine
    samples_count_up_to: float = 3.0

    @classmethod
    def from_manifest(cls, values: Mapping[str, Any]) -> "Thresholds":
        given = cls(**values)
        return replace(
            given,
            off_from_by_length=_by_length(given.off_from_by_length),
            off_from_under_a_title=_by_length(given.off_from_under_a_title),
            full_prompt_off_from=_by_length(given.full_prompt_off_from),
        )

    def off_from(self, sentences: int, kind: PromptKind, strictness: Strictness) -> float:
        """In calibrated log-odds."""
        by_length = self.off_from_under_a_title if kind == "title" else self.off_from_by_length
        probability = _at_length(sentences, by_length)
        return float(np.log(probability / (1 - probability))) + self.caution[strictness]

    def off_topic_from(self, kind: PromptKind, words: int) -> float:
        return float(np.interp(words, self.short_and_long_words, self.off_topic_by_kind[kind]))

    def highlight_from(self, kind: PromptKind, words: int, closeness: float) -> float:
        """In the second opinion's log-odds. `closeness` is the sentences' median cosine to the prompt."""
        close = np.interp(closeness, self.close_argument_cosines, (0, self.in_a_close_argument))
        short = float(np.interp(words, self.short_text_words, (self.in_a_short_text, 0)))
        return (
            self.suspect_off_from
            + short
            + float(np.interp(words, self.long_essay_words, (0, close * (kind == "argument"))))
        )

    def off_full_prompt_from(self, words: int) -> float:
        return _at_length(words, self.full_prompt_off_from)


DEFAULTS = Thresholds()


def _at_length(length: int, table: Mapping[int, float]) -> float:
    return float(np.interp(length, list(table), list(table.values())))


def _by_length(table: Mapping[int, float]) -> dict[int, float]:
    """JSON's keys are text."""
    return dict(sorted((int(length), value) for length, value in table.items()))
