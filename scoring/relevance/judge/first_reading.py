"""The quick networks' opinion of every sentence. It finds the suspects, and a second opinion decides."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from scoring.relevance.judge.features import closeness_to_prompt
from scoring.relevance.judge.layout import Place
from scoring.relevance.judge.models import Models
from scoring.relevance.judge.reading import Reading
from scoring.relevance.judge.sentences import sentence_log_odds
from scoring.relevance.judge.space import Space, Texts, unit
from scoring.relevance.judge.style import is_scaffolding
from scoring.relevance.judge.thresholds import Thresholds
from scoring.relevance.results import Prompt

REMEMBERED_PROMPTS = 64

_subject_of = lru_cache(REMEMBERED_PROMPTS)(Space.subject_of)


def read_first(texts: Sequence[str], places: Sequence[Place], prompt: Prompt, models: Models) -> Reading:
    sentences, subject = models.space.embed(texts), _subject_of(models.space, prompt)
    log_odds = models.calibration.apply(sentence_log_odds(models, sentences, subject))
    closeness = closeness_to_prompt(sentences, subject)[:, 0]
    for at in _isolated(texts, sentences, closeness, models.thresholds):
        log_odds[at] = max(log_odds[at], models.thresholds.isolated_log_odds)
    margins = log_odds - models.thresholds.off_from(len(texts), subject.kind, "normal")
    return Reading(texts, places, sentences, subject, closeness, log_odds, margins)


def _isolated(
    texts: Sequence[str], sentences: Texts, closeness: NDArray[np.float32], thresholds: Thresholds
) -> list[int]:
    if len(texts) < thresholds.isolated_min_sentences or np.median(closeness) < thresholds.relevant_text_from:
        return []
    to_rest = (sentences.encoded * unit(sentences.encoded.sum(axis=0) - sentences.encoded)).sum(axis=1)
    return [
        at
        for at in np.flatnonzero(np.maximum(closeness, to_rest) < thresholds.isolated_below).tolist()
        if len(sentences.terms[at]) >= thresholds.isolated_min_terms and not is_scaffolding(texts[at])
    ]
