"""Runs the sentence network over an essay of any length."""

from collections.abc import Iterator

import numpy as np

from scoring.relevance.judge.features import closeness_to_prompt, extract_features
from scoring.relevance.judge.models import Models
from scoring.relevance.judge.space import Subject, Texts
from scoring.text.encoder import Vectors

WHOLE_UP_TO = 80  # sentences; a longer essay is read in windows, which keeps the work linear
WINDOW = 40
MARGIN = 8  # read on each side of a window, and not judged in it
ANCHORS = 16  # the essay's most relevant sentences join every window, so a long tangent still stands out


def sentence_log_odds(models: Models, sentences: Texts, subject: Subject) -> Vectors:
    """The uncalibrated log-odds that each sentence is off topic, supposing that the essay is not."""
    log_odds = np.zeros(len(sentences), dtype=np.float32)
    for judged, read in _windows(sentences, subject):
        features = extract_features(models.space, sentences.take(read), subject)
        inputs = {"sentences": features.sentences[None], "pairs": features.pairs[None]}
        first = read.index(judged.start)
        log_odds[judged] = models.sentence_network.run(None, inputs)[0][0, first : first + len(judged)]
    return log_odds


def _windows(sentences: Texts, subject: Subject) -> Iterator[tuple[range, list[int]]]:
    count = len(sentences)
    if count <= WHOLE_UP_TO:
        yield range(count), list(range(count))
        return
    anchors = np.argsort(-closeness_to_prompt(sentences, subject)[:, 0], kind="stable")[:ANCHORS].tolist()
    for start in range(0, count, WINDOW):
        end = min(start + WINDOW, count)
        around = range(max(0, end - WINDOW - MARGIN), min(count, end + MARGIN))
        yield range(start, end), sorted({*around, *anchors})
