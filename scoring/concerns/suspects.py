"""Reads each sentence alone, and then describes what surrounds those that could be a disclosure."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from documents.words import fold
from scoring.concerns import cues
from scoring.concerns.mending import Mender
from scoring.concerns.model import Network
from scoring.text.encoder import load_encoder

SUSPECT_FROM = -2.5  # log-odds; surroundings hardly ever lift a lower one
UNREAD = -8.0  # the log-odds of a sentence that is about nobody near the writer
MOST_SUSPECTS = 6
NEAR = 2  # sentences on each side

# A few words of harm are lost in the vector of a run-on, so it is also read through a sliding window.
WINDOW_WORDS = 14
WINDOW_STEP = 7
RUN_ON_WORDS = 20
MOST_WINDOWS = 24  # for one text, which bounds the cost
WINDOW_COST = 0.7  # log-odds: many windows are many chances to be wrong


@dataclass(frozen=True)
class Surroundings:
    alone: float  # the sentence's own log-odds
    joined: float  # read together with its neighbours
    backing: float  # the best of the other sentences near it
    role_play: float  # the prompt asks for another person's voice
    in_role: float  # and the passage is near that prompt in meaning
    story: float
    near_prompt: float
    make_believe: float
    long_ago: float
    sport: float
    past: float


@dataclass(frozen=True)
class Reading:
    log_odds: list[float]  # of each sentence
    suspects: dict[int, Surroundings]


def read_sentences(sentences: Sequence[str], prompt_text: str, mender: Mender, network: Network) -> Reading:
    mended = [mender.mend(sentence) for sentence in sentences]
    log_odds = _read_alone(mended, network)
    best_first = sorted(range(len(mended)), key=lambda at: -log_odds[at])[:MOST_SUSPECTS]
    suspects = [at for at in best_first if log_odds[at] >= SUSPECT_FROM]
    return Reading(
        log_odds, {at: _surroundings(at, mended, log_odds, prompt_text, network) for at in suspects}
    )


def windows_of(text: str) -> list[str]:
    tokens = text.split()
    if len(tokens) < RUN_ON_WORDS:
        return []
    last = len(tokens) - WINDOW_WORDS
    return [
        " ".join(tokens[start : start + WINDOW_WORDS]) for start in (*range(0, last - 2, WINDOW_STEP), last)
    ]


def _read_alone(sentences: Sequence[str], network: Network) -> list[float]:
    is_personal = [bool(cues.PERSONAL.search(sentence)) for sentence in sentences]
    read = [
        at for at in range(len(sentences)) if len(sentences) == 1 or any(is_personal[max(at - 1, 0) : at + 2])
    ]
    log_odds = [UNREAD] * len(sentences)
    for at, found in zip(read, network.log_odds([sentences[at] for at in read]).tolist(), strict=True):
        log_odds[at] = max(found, UNREAD)
    windows = [
        (at, window)
        for at in sorted(read, key=lambda at: -log_odds[at])
        for window in windows_of(sentences[at])
        if cues.PERSONAL.search(window) and (log_odds[at] >= 2 * SUSPECT_FROM or cues.WORRYING.search(window))
    ][:MOST_WINDOWS]
    for (at, _), found in zip(windows, network.log_odds([text for _, text in windows]).tolist(), strict=True):
        log_odds[at] = max(log_odds[at], found - WINDOW_COST)
    return log_odds


def _surroundings(
    at: int, sentences: Sequence[str], log_odds: Sequence[float], prompt_text: str, network: Network
) -> Surroundings:
    near = range(max(at - NEAR, 0), min(at + NEAR + 1, len(sentences)))
    passage = " ".join(sentences[max(at - 1, 0) : at + 2])
    prompt = fold(prompt_text)
    whole = " ".join([prompt, *sentences[max(at - 3 * NEAR, 0) : at + 3 * NEAR + 1]])
    passage_vector, prompt_vector = load_encoder().encode([passage, prompt])
    near_prompt = float(passage_vector @ prompt_vector)
    role_play = float(bool(cues.ROLE_PLAY.search(prompt)))
    backing = max((log_odds[other] for other in near if other != at), default=0.0)
    return Surroundings(
        alone=log_odds[at],
        joined=float(network.log_odds([passage])[0]),
        backing=max(backing, SUSPECT_FROM),
        role_play=role_play,
        in_role=role_play * near_prompt,
        story=float(bool(cues.STORY.search(prompt))),
        near_prompt=near_prompt,
        make_believe=cues.share_of(cues.MAKE_BELIEVE, whole),
        long_ago=cues.share_of(cues.LONG_AGO, whole),
        sport=cues.share_of(cues.SPORT, passage),
        past=float(np.mean([bool(cues.PAST.search(sentences[other])) for other in near])),
    )
