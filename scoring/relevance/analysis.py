"""Judges one essay against its prompt."""

import numpy as np

from scoring.limits import MAX_ESSAY_CHARS
from scoring.relevance.results import Advisory, EssayResult, Prompt, SentenceResult, Verdict
from scoring.text.encoder import load_encoder
from scoring.text.sentences import split_sentences

MODEL_VERSION = "relevance-0"
OFF_BELOW = {"gentle": 0.08, "normal": 0.12, "strict": 0.16}  # cosines, until a model is trained


def analyse_essay(text: str, prompt: Prompt) -> EssayResult:
    if len(text) > MAX_ESSAY_CHARS:
        return _unscorable("too_long")
    sentences = split_sentences(text)
    if not sentences:
        return _unscorable("empty")
    encoder = load_encoder()
    vectors = encoder.encode([sentence.text for sentence in sentences])
    to_prompt = vectors @ encoder.encode([prompt.text])[0]
    rest = vectors.sum(axis=0) - vectors
    to_rest = (vectors * rest).sum(axis=1) / (np.linalg.norm(rest, axis=1) + 1e-6)
    fit = np.clip((to_prompt + to_rest) / 2, 0, 1)
    off = fit < OFF_BELOW[prompt.strictness]
    verdict: Verdict = "off_topic" if to_prompt.max() < 0.2 else "drifts" if off.any() else "on_topic"
    results = tuple(
        SentenceResult(sentence.start, sentence.end, sentence.text, float(score), "off" if is_off else "on")
        for sentence, score, is_off in zip(sentences, fit, off, strict=True)
    )
    return EssayResult(verdict, float(fit.mean()), (), results, (), MODEL_VERSION)


def _unscorable(advisory: Advisory) -> EssayResult:
    return EssayResult("unscorable", 0.0, (advisory,), (), (), MODEL_VERSION)
