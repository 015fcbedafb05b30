"""The models' opinion of some sentences, and the labels and verdict that follow from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from documents.words import count_words
from scoring.relevance.judge.calibration import sigmoid
from scoring.relevance.judge.essay_features import essay_features
from scoring.relevance.judge.features import closeness_to_prompt
from scoring.relevance.judge.models import Models
from scoring.relevance.judge.sentences import sentence_log_odds
from scoring.relevance.judge.space import Space, Texts, unit
from scoring.relevance.judge.style import is_scaffolding
from scoring.relevance.judge.thresholds import Thresholds
from scoring.relevance.results import Label, Prompt, Verdict
from scoring.relevance.topic import has_topic

REMEMBERED_PROMPTS = 64

_subject_of = lru_cache(REMEMBERED_PROMPTS)(Space.subject_of)


@dataclass(frozen=True)
class Judgement:
    off_probability: NDArray[np.float64]
    relevance: NDArray[np.float64]  # lowered too by any doubt about the essay as a whole
    labels: tuple[Label, ...]
    verdict: Verdict
    margins: NDArray[np.float64] | None = None  # log-odds above `off`; None if they did not decide the labels


def judge(texts: Sequence[str], prompt: Prompt, models: Models) -> Judgement:
    """`texts` are the sentences of one essay, at least one."""
    thresholds = models.thresholds
    sentences, subject = models.space.embed(texts), _subject_of(models.space, prompt)
    log_odds = models.calibration.apply(sentence_log_odds(models, sentences, subject))
    closeness = closeness_to_prompt(sentences, subject)[:, 0]
    for at in _isolated(texts, sentences, closeness, thresholds):
        log_odds[at] = max(log_odds[at], thresholds.isolated_log_odds)
    probability = sigmoid(log_odds)
    above = log_odds - thresholds.off_from(len(texts), subject.kind, prompt.strictness) - models.caution
    labels: list[Label] = [
        "off" if margin >= 0 else "unsure" if margin >= -thresholds.unsure_margin else "on"
        for margin in above
    ]
    if not has_topic(prompt):
        unaccused: tuple[Label, ...] = tuple("on" if label == "on" else "unsure" for label in labels)
        return Judgement(probability, 1 - probability, unaccused, "on_topic")

    doubt = models.verdict.log_odds(essay_features(models.space, sentences, subject))
    doubt -= thresholds.off_topic_from(subject.kind, sum(map(count_words, texts)))
    relevance = (1 - probability) * (1 - sigmoid(doubt))
    if doubt < thresholds.caution[prompt.strictness]:
        verdict = _verdict(texts, labels, probability, thresholds)
        return Judgement(probability, relevance, tuple(labels), verdict, above)

    # Such an essay hangs together, so here the sentence model's labels mean little.
    is_spared = closeness >= thresholds.near_prompt
    if subject.kind == "title":
        is_spared |= doubt < thresholds.caution[prompt.strictness] + thresholds.all_off_under_a_title_from
    labels = [
        label if is_scaffolding(text) else "unsure" if spared and label != "off" else "off"
        for text, spared, label in zip(texts, is_spared, labels, strict=True)
    ]
    return Judgement(probability, relevance, tuple(labels), "off_topic")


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


def _verdict(
    texts: Sequence[str], labels: Sequence[Label], probability: NDArray[np.float64], thresholds: Thresholds
) -> Verdict:
    off = np.array(labels) == "off"
    lengths = np.array([count_words(text) for text in texts])
    drifts = (
        off.sum() >= thresholds.drifts_from_sentences
        or lengths[off].sum() >= thresholds.drifts_from_share * lengths.sum()
        or (probability[off] >= thresholds.certain).any()
    )
    return "drifts" if drifts else "on_topic"
