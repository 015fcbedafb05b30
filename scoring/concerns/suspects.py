"""Reads each sentence alone, and then describes the few that could be a disclosure."""

from collections.abc import Sequence
from dataclasses import dataclass

from documents.words import fold
from scoring.concerns import cues
from scoring.concerns.model import Network, Readers
from scoring.concerns.plain_words import plain_telling

SUSPECT_FROM = -3.0  # the network's log-odds; it lets about one sentence in a real essay through
UNREAD = -8.0  # the log-odds of a sentence that is about nobody near the writer
MOST_SUSPECTS = 3  # each costs about 15 ms
NEAR = 2  # sentences on each side
SETTING = 6  # sentences on each side that show whether it is make-believe
IN_GENRE = 0.5  # of role-play's weight: a ghost story is invented, but its "I" may still be the writer

# A few words of harm are lost in the vector of a run-on, so it is also read through a sliding window.
WINDOW_WORDS = 16
WINDOW_STEP = 8
RUN_ON_WORDS = 24
MOST_WINDOWS = 10  # for one text, which bounds the cost
WINDOW_COST = 0.7  # log-odds: many windows are many chances to be wrong
WINDOWS_FROM = -5.0  # a run-on under this is read again only where it has a worrying word


@dataclass(frozen=True)
class Surroundings:
    alone: float  # the network's log-odds
    second_opinion: float
    joined: float  # the network's again, read together with its neighbours
    backing: float  # the best second opinion of another suspect near it, if above zero
    role_play: float  # the prompt asks for another person's voice, or for invented peril
    story: float
    make_believe: float
    long_ago: float
    sport: float
    past: float


@dataclass(frozen=True)
class Reading:
    log_odds: list[float]  # the network's, of each sentence
    suspects: dict[int, Surroundings]
    plainly_told: frozenset[int]


def read_sentences(sentences: Sequence[str], prompt_text: str, readers: Readers) -> Reading:
    mended = [readers.mender.mend(sentence) for sentence in sentences]
    log_odds, best_parts = _read_alone(mended, readers.network)
    plainly_told = {at: told for at, sentence in enumerate(mended) if (told := plain_telling(sentence))}
    for at, told in plainly_told.items():
        log_odds[at] = max(log_odds[at], SUSPECT_FROM)
        best_parts[at] = told if windows_of(mended[at]) else mended[at]
    best_first = sorted(range(len(mended)), key=lambda at: (at not in plainly_told, -log_odds[at]))
    opinions = {
        at: readers.second_opinion.log_odds(best_parts[at])
        for at in best_first[:MOST_SUSPECTS]
        if log_odds[at] >= SUSPECT_FROM
    }
    prompt = fold(prompt_text)

    def surroundings(at: int) -> Surroundings:
        passage, near = " ".join(_around(mended, at, 1)), _around(mended, at, NEAR)
        setting = " ".join([prompt, *_around(mended, at, SETTING)])
        return Surroundings(
            alone=log_odds[at],
            second_opinion=opinions[at],
            joined=float(readers.network.log_odds([passage])[0]),
            backing=max([0.0, *(opinions[other] for other in opinions if 0 < abs(other - at) <= NEAR)]),
            role_play=1.0
            if cues.ROLE_PLAY.search(prompt)
            else IN_GENRE * bool(cues.DARK_GENRE.search(prompt)),
            story=float(bool(cues.STORY.search(prompt))),
            make_believe=cues.share_of(cues.MAKE_BELIEVE, setting),
            long_ago=cues.share_of(cues.LONG_AGO, setting),
            sport=cues.share_of(cues.SPORT, passage),
            past=sum(bool(cues.PAST.search(sentence)) for sentence in near) / len(near),
        )

    return Reading(log_odds, {at: surroundings(at) for at in opinions}, frozenset(plainly_told))


def windows_of(text: str) -> list[str]:
    tokens = text.split()
    if len(tokens) < RUN_ON_WORDS:
        return []
    last = len(tokens) - WINDOW_WORDS
    starts = (*range(0, last - WINDOW_STEP // 2, WINDOW_STEP), last)
    return [" ".join(tokens[start : start + WINDOW_WORDS]) for start in starts]


def _read_alone(sentences: Sequence[str], network: Network) -> tuple[list[float], list[str]]:
    """Each sentence's log-odds, and the part of it that gave them."""
    is_personal = [bool(cues.PERSONAL.search(sentence)) for sentence in sentences]
    read = [at for at in range(len(sentences)) if any(is_personal[max(at - 1, 0) : at + 2])]
    log_odds, best_parts = [UNREAD] * len(sentences), list(sentences)
    for at, found in zip(read, network.log_odds([sentences[at] for at in read]).tolist(), strict=True):
        log_odds[at] = max(found, UNREAD)
    windows = [
        (at, window)
        for at in sorted(read, key=lambda at: -log_odds[at])
        for window in windows_of(sentences[at])
        if cues.PERSONAL.search(window) and (log_odds[at] >= WINDOWS_FROM or cues.WORRYING.search(window))
    ][:MOST_WINDOWS]
    scores = network.log_odds([window for _, window in windows]) - WINDOW_COST
    for (at, window), found in zip(windows, scores.tolist(), strict=True):
        if found > log_odds[at]:
            log_odds[at], best_parts[at] = found, window
    return log_odds, best_parts


def _around(sentences: Sequence[str], at: int, reach: int) -> Sequence[str]:
    return sentences[max(at - reach, 0) : at + reach + 1]
