"""Tells a warm check from a cold one without a clock."""

from contextlib import contextmanager
from unittest.mock import patch

from onnxruntime import InferenceSession

from scoring.concerns.finder import _by_the_shipped_model
from scoring.concerns.second_opinion import states_of
from scoring.language.masked.model import load_masked_model
from scoring.language.sentence import check_sentence
from scoring.relevance.judge.models import load_models
from scoring.relevance.judge.surprise import read_window
from scoring.text.encoder import load_encoder


def forget_everything():
    """As if this were another worker, which has seen the prompt but no pupil's text."""
    steps = (_by_the_shipped_model, states_of, check_sentence, read_window)
    for step in (*steps, load_encoder().vector_of, load_masked_model()._guess):
        step.cache_clear()


@contextmanager
def counting_model_runs():
    """Of the downloaded networks. The judge's own small one runs for every check."""
    runs, run = [], InferenceSession.run

    def counted(session, *arguments):
        if session is not load_models().sentence_network:
            runs.append(session)
        return run(session, *arguments)

    with patch.object(InferenceSession, "run", counted):
        yield runs
