"""Rates one attempt at a paraphrase: the front door for pages, jobs and commands."""

from collections.abc import Iterable, Mapping
from typing import Any

from documents.words import plain, words
from scoring.errors import BadInput
from scoring.limits import MAX_PARAPHRASE_CHARS
from scoring.paraphrase.advice import advise_on
from scoring.paraphrase.evidence import gather_evidence
from scoring.paraphrase.model import ParaphraseModel, load_model
from scoring.paraphrase.results import DIMENSIONS, Dimension, ParaphraseResult, Rating, Span, level_of

__all__ = ["check_source", "load_model", "rate_paraphrase"]

EMPTY = "There is no answer yet. Write the sentence in your own words."
TOO_LONG = f"That is too long. Write one or two sentences, in at most {MAX_PARAPHRASE_CHARS:,} characters."


def rate_paraphrase(
    source: str,
    paraphrase: str,
    kept_terms: Iterable[str] = (),
    model: ParaphraseModel | None = None,
    model_answers: Iterable[str] = (),
) -> ParaphraseResult:
    """Safe to call from several threads. Kept terms are the source's words that a pupil need not change.

    Model answers are those of the teacher's that the pupil could have seen.
    """
    check_source(source)
    model = model or load_model()
    if len(paraphrase) > MAX_PARAPHRASE_CHARS:
        return _unrated("too_long", TOO_LONG, model)
    if not plain(paraphrase):
        return _unrated("empty", EMPTY, model)
    evidence = gather_evidence(source, paraphrase, kept_terms)
    prediction = model.predict(evidence)
    advice = advise_on(evidence, prediction, not evidence.is_copy and _copies_any(paraphrase, model_answers))
    return ParaphraseResult(
        **_ratings(advice.scores),
        finding=advice.finding,
        feedback=advice.feedback,
        hint=advice.hint,
        source_marks=advice.source_marks,
        paraphrase_marks=advice.paraphrase_marks,
        uncertainty=round(prediction.uncertainty, 3),
        model_version=model.version,
        changed=tuple(
            Span(mark.start, mark.end) for mark in advice.paraphrase_marks if mark.kind == "altered"
        ),
    )


def check_source(source: str, name: str = "The source") -> None:
    if len(source) > MAX_PARAPHRASE_CHARS:
        raise BadInput(f"{name} is over {MAX_PARAPHRASE_CHARS:,} characters. Shorten it.")
    if not words(source):
        raise BadInput(f"{name} has no words. Give the sentence that is to be paraphrased.")


def _copies_any(paraphrase: str, model_answers: Iterable[str]) -> bool:
    return any(
        gather_evidence(answer[:MAX_PARAPHRASE_CHARS], paraphrase).is_copy
        for answer in model_answers
        if words(answer[:MAX_PARAPHRASE_CHARS])
    )


def _ratings(scores: Mapping[Dimension, float]) -> dict[str, Any]:
    return {name: Rating(float(scores[name]), level_of(name, scores[name])) for name in DIMENSIONS}


def _unrated(finding: str, message: str, model: ParaphraseModel) -> ParaphraseResult:
    return ParaphraseResult(
        **_ratings(dict.fromkeys(DIMENSIONS, 1.0)),
        finding=finding,
        feedback=(message,),
        hint=message,
        source_marks=(),
        paraphrase_marks=(),
        uncertainty=0.0,
        model_version=model.version,
    )
