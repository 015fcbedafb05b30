"""An essay after its first reading, and the stretches of it that may be off topic."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scoring.relevance.judge.layout import Place
from scoring.relevance.judge.space import Subject, Texts
from scoring.relevance.judge.style import is_about_the_writing, is_scaffolding

# In the first reading's margins. A change to these calls for a new second opinion.
SUSPECT_FROM = -1.5
JOINS_FROM = -2.0  # the neighbour of a suspect
JOINS_WITHIN = 3.5  # of the worst sentence; a milder neighbour is the way in or out of a tangent


@dataclass(frozen=True, eq=False)
class Reading:
    texts: Sequence[str]
    places: Sequence[Place]
    sentences: Texts
    subject: Subject
    closeness: NDArray[np.float32]  # of each sentence to the prompt
    log_odds: NDArray[np.float64]  # calibrated
    margins: NDArray[np.float64]  # above where a judge with no second opinion would highlight

    def suspects(self) -> list[range]:
        """The worst first. A tangent and an anecdote are alike runs of sentences, so each is judged whole."""
        margins = np.where([place.is_spared for place in self.places], -np.inf, self.margins)
        seen, runs = margins < SUSPECT_FROM, []
        for worst in np.argsort(-margins, kind="stable").tolist():
            if not seen[worst]:
                runs.append(_around(worst, margins >= max(JOINS_FROM, margins[worst] - JOINS_WITHIN)))
                seen[_around(worst, margins >= JOINS_FROM)] = True
        return [run for run in runs if _has_a_subject(self.texts[run.start : run.stop])]


def _around(at: int, joins: NDArray[np.bool_]) -> range:
    start, stop = at, at + 1
    while start and joins[start - 1]:
        start -= 1
    while stop < len(joins) and joins[stop]:
        stop += 1
    return range(start, stop)


def _has_a_subject(texts: Sequence[str]) -> bool:
    return not all(map(is_scaffolding, texts)) and not is_about_the_writing(" ".join(texts))
