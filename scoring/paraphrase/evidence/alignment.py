"""Which of the attempt's words stands for which of the source's."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from scoring.paraphrase.evidence.reading import ARTICLES, Reading, Word
from scoring.paraphrase.evidence.thesaurus import are_alike, are_opposite, are_same, share_root, unit_vectors

RELATED_COSINE = 0.55  # from here, one word usually stands for the other
ROOT_LIKENESS = 0.9
LISTED_LIKENESS = 0.8
WORTH_LOOKING_UP = 0.2  # a lower cosine between listed words means that the list has another sense in mind


@dataclass(frozen=True)
class Run:
    """Words that stand in the same order in both texts."""

    source: tuple[Word, ...]
    attempt: tuple[Word, ...]


@dataclass(frozen=True)
class Alignment:
    runs: tuple[Run, ...]  # in the attempt's order; a word is in one at most
    same: dict[Word, Word]  # each word of a run, from either text, to its twin
    partner: dict[Word, Word]  # the same, and the words that stand for each other
    likeness: dict[Word, float]  # 0 to 1, from each content word to the nearest of the other text
    opposites: tuple[tuple[Word, Word], ...]  # the source's word, then the attempt's

    def is_shared(self, word: Word) -> bool:
        return word in self.same or self.likeness.get(word) == 1


def align(source: Reading, attempt: Reading) -> Alignment:
    runs = shared_runs(source, attempt)
    same = {word: twin for run in runs for word, twin in zip(run.source, run.attempt, strict=True)}
    same |= {twin: word for word, twin in same.items()}
    theirs, ours = source.content, attempt.content
    table = np.clip(unit_vectors(theirs) @ unit_vectors(ours).T, 0, ROOT_LIKENESS).astype(float)
    for row, word in enumerate(theirs):
        for column, other in enumerate(ours):
            table[row, column] = _likeness(word, other, table[row, column], word in same or other in same)
    likeness = dict(zip(theirs, table.max(axis=1, initial=0).tolist(), strict=True))
    likeness |= zip(ours, table.max(axis=0, initial=0).tolist(), strict=True)
    partner = dict(same)
    close = np.argwhere(table >= RELATED_COSINE).tolist()
    for row, column in sorted(close, key=lambda cell: -table[cell[0], cell[1]]):
        word, other = theirs[row], ours[column]
        if word not in partner and other not in partner:
            partner[word], partner[other] = other, word
    return Alignment(tuple(runs), same, partner, likeness, _opposites(source, attempt, same))


def crossed_share(places: Sequence[int]) -> float:
    """Of all pairs of these places, how many stand in the wrong order."""
    crossed = [first > second for first, second in combinations(places, 2)]
    return sum(crossed) / len(crossed) if crossed else 0.0


def _likeness(word: Word, other: Word, cosine: float, is_taken: bool) -> float:
    if are_same(word, other):
        return 1.0
    if share_root(word, other):
        return ROOT_LIKENESS
    if is_taken:
        return cosine / 2  # a word that was kept as it is does not also stand for its neighbour
    return max(cosine, LISTED_LIKENESS) if cosine >= WORTH_LOOKING_UP and are_alike(word, other) else cosine


def shared_runs(source: Reading, attempt: Reading) -> list[Run]:
    """Longest first, so that a repeated word pairs with the one in the same phrase."""
    places = defaultdict(set)
    for word in source.words:
        for stem in word.stems:
            places[stem].add(word.at)
    length: dict[tuple[int, int], int] = {}
    for word in reversed(attempt.words):
        for at in {at for stem in word.stems for at in places.get(stem, ())}:
            length[at, word.at] = 1 + length.get((at + 1, word.at + 1), 0)
    by_length = defaultdict(list)
    for cell, size in length.items():
        by_length[size].append(cell)
    taken: set[Word] = set()
    runs = []
    for size in range(max(by_length, default=0), 0, -1):
        for theirs, ours in sorted(by_length[size], key=lambda cell: (abs(cell[0] - cell[1]), cell)):
            if source.words[theirs] in taken or attempt.words[ours] in taken:
                continue
            run = Run(source.words[theirs : theirs + size], attempt.words[ours : ours + size])
            pairs = enumerate(zip(run.source, run.attempt, strict=True))
            if free := next((at for at, pair in pairs if not taken.isdisjoint(pair)), 0):
                by_length[free].append((theirs, ours))
            elif size > 1 or run.source[0].text not in ARTICLES:
                runs.append(run)
                taken.update(run.source, run.attempt)
    return sorted(runs, key=lambda run: run.attempt[0].at)


def _opposites(source: Reading, attempt: Reading, same: dict[Word, Word]) -> tuple[tuple[Word, Word], ...]:
    """Pairs where a word went, nothing like it came, and its opposite did."""
    gone = [word for word in source.words if word not in same]
    new = [word for word in attempt.words if word not in same]
    pairs: list[tuple[Word, Word]] = []
    for word in gone:
        other = next((other for other in new if are_opposite(word, other)), None)
        if not other or any(are_alike(word, rival) for rival in new):
            continue
        if not any(are_alike(other, rival) for rival in gone):
            pairs.append((word, other))
            new.remove(other)
    return tuple(pairs)
