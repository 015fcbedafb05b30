"""How far the evidence says that an essay as a whole answers some other prompt."""

import re
from collections.abc import Sequence

import numpy as np

from documents.words import count_words, fold
from scoring.relevance.judge.essay_features import essay_features
from scoring.relevance.judge.form import Finding
from scoring.relevance.judge.models import Models
from scoring.relevance.judge.reading import Reading
from scoring.relevance.judge.space import unit
from scoring.relevance.judge.thresholds import Thresholds
from scoring.relevance.results import Prompt

# An answer to such a prompt is about a film or a person that the prompt cannot name.
_LEAVES_THE_SUBJECT_OPEN = re.compile(
    r"\b(?:reviews?|invent|make up|favou?rite|set books?|(?:book|novel|play) (?:that )?you have read"
    r"|of your choice|choose (?:a|an|any|one)|you would choose|you have chosen)\b"
)


def doubt_about(reading: Reading, prompt: Prompt, form: Sequence[Finding], models: Models) -> float:
    """In log-odds above where the normal setting calls the essay off topic."""
    thresholds, kind = models.thresholds, reading.subject.kind
    words = sum(map(count_words, reading.texts))
    log_odds = float(
        models.verdict.log_odds(essay_features(models.space, reading.sentences, reading.subject))
    )
    off_topic_from = thresholds.off_topic_from(kind, words)
    is_full = count_words(prompt.text) >= thresholds.full_prompt_words and not reading.subject.has_passage
    if is_full and thresholds.full_prompt_off_from:
        log_odds += sum(thresholds.form_counts.get(finding, 0) for finding in form)
        if kind in ("argument", "other") or "letter" in form or "no_letter" in form:
            is_open = bool(_LEAVES_THE_SUBJECT_OPEN.search(fold(prompt.text)))
            sooner = thresholds.off_full_prompt_from(words) + is_open * thresholds.open_subject_allowance
            off_topic_from = min(off_topic_from, sooner)
    return log_odds + _unlike_samples(reading, words, thresholds) - off_topic_from


def _unlike_samples(reading: Reading, words: int, thresholds: Thresholds) -> float:
    """Samples count against an essay only under a bare title; a fuller prompt speaks for itself."""
    if (samples := reading.subject.samples) is None:
        return 0.0
    cosine = unit(samples.encoded.sum(axis=0)) @ reading.sentences.joined().encoded[0]
    expected = np.interp(words, thresholds.short_and_long_words, thresholds.like_samples)
    expected -= thresholds.few_samples_allowance / len(samples) ** 2
    most = thresholds.samples_count_up_to
    against = most if reading.subject.kind == "title" else 0
    return float(np.clip(thresholds.samples_slope * (expected - cosine), -most, against))
