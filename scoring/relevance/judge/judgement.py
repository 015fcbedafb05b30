"""The models' opinion of some sentences, and the labels and verdict that follow from it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from documents.words import count_words
from scoring.relevance.judge.calibration import sigmoid
from scoring.relevance.judge.doubt import doubt_about
from scoring.relevance.judge.first_reading import read_first
from scoring.relevance.judge.form import Finding
from scoring.relevance.judge.layout import Place
from scoring.relevance.judge.models import Models
from scoring.relevance.judge.reading import Reading
from scoring.relevance.judge.style import is_scaffolding
from scoring.relevance.judge.thresholds import Thresholds
from scoring.relevance.results import Label, Prompt, Verdict
from scoring.relevance.topic import has_topic

SPARED_LOG_ODDS = -8.0  # and its margin, beyond the reach of any setting


@dataclass(frozen=True)
class Judgement:
    off_probability: NDArray[np.float64]
    relevance: NDArray[np.float64]  # lowered too by any doubt about the essay as a whole
    labels: tuple[Label, ...]
    verdict: Verdict
    margins: NDArray[np.float64] | None = None  # log-odds above `off`; None if they did not decide the labels


def judge(
    texts: Sequence[str],
    prompt: Prompt,
    models: Models,
    places: Sequence[Place] | None = None,
    form: Sequence[Finding] = (),
    *,
    is_quick: bool = False,
) -> Judgement:
    """`texts` are the sentences of one essay, at least one. `is_quick` does without the language model."""
    thresholds, caution = models.thresholds, models.thresholds.caution[prompt.strictness]
    reading = read_first(texts, places or [Place()] * len(texts), prompt, models)
    doubt = doubt_about(reading, prompt, form, models) if has_topic(prompt) else None
    if doubt is not None and any(place.is_sheltered for place in reading.places):
        doubt = SPARED_LOG_ODDS  # a child who tells of harm is never told to write about something else
    is_quick = is_quick or doubt is None or doubt >= caution  # then no label hangs on the language model
    log_odds, margins = _of_sentences(reading, models, is_quick)
    probability, above = sigmoid(log_odds), margins - caution - models.caution
    labels: list[Label] = [
        "off" if margin >= 0 else "unsure" if margin >= -thresholds.unsure_margin else "on"
        for margin in above
    ]
    if doubt is None:
        unaccused: tuple[Label, ...] = tuple("on" if label == "on" else "unsure" for label in labels)
        return Judgement(probability, 1 - probability, unaccused, "on_topic")
    relevance = (1 - probability) * (1 - sigmoid(doubt))
    if doubt < caution:
        verdict = _verdict(texts, labels, probability, thresholds)
        return Judgement(probability, relevance, tuple(labels), verdict, above)

    # Such an essay hangs together, so here the sentence model's labels mean little.
    is_spared = reading.closeness >= thresholds.near_prompt
    if reading.subject.kind == "title":
        is_spared |= doubt < caution + thresholds.all_off_under_a_title_from
    labels = [
        label if place.is_spared or is_scaffolding(text) else "unsure" if spared and label != "off" else "off"
        for text, place, spared, label in zip(texts, reading.places, is_spared, labels, strict=True)
    ]
    return Judgement(probability, relevance, tuple(labels), "off_topic")


def _of_sentences(
    reading: Reading, models: Models, is_quick: bool
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    log_odds, margins = reading.log_odds, reading.margins
    if models.second_opinion:
        log_odds, margins = models.second_opinion.decide(reading, models.thresholds, is_quick=is_quick)
    is_spared = [place.is_spared for place in reading.places]
    return np.where(is_spared, SPARED_LOG_ODDS, log_odds), np.where(is_spared, SPARED_LOG_ODDS, margins)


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
