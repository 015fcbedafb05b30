"""Passages that two texts share, also when some words were changed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import blake2b

from documents import fold

_WORD = re.compile(r"[^\W_]+")

SHINGLE_WORDS = 4  # the longest run that is left when every fifth word is changed
KEPT_ONE_IN = 4  # of a text's shingles, by their digest, so that two texts keep the same ones
SHORT_TEXT_WORDS = 150  # it keeps every shingle, or too few would be left to find a copy by
SEED_WORDS = 3
MOST_REPEATS = 4  # a phrase that a text uses more often says nothing about where it belongs
LONGEST_GAP = 14  # words between two matches of one passage
MOST_DRIFT = 4  # words added or left out in that gap
FEWEST_SHARED = 20  # words; set phrases and short quotations are less
LEAST_SHARE = 0.45  # of a passage's words


@dataclass(frozen=True)
class Passage:
    """Code points in each of the two texts."""

    first: tuple[int, int]
    second: tuple[int, int]
    words: int


class OwnWords:
    """A text's words, without those that it takes from what the task gave."""

    def __init__(self, text: str, given: Iterable[str] = ()) -> None:
        self.found = list(_WORD.finditer(text))
        self.words: list[str] = [fold(word[0]) for word in self.found]
        taken = {run for one in given for _, run in OwnWords(one).runs(SHINGLE_WORDS)}
        for at in [at for at, run in self.runs(SHINGLE_WORDS) if run in taken]:
            self.words[at : at + SHINGLE_WORDS] = [""] * SHINGLE_WORDS

    def runs(self, length: int) -> Iterator[tuple[int, tuple[str, ...]]]:
        runs = zip(*(self.words[step:] for step in range(length)), strict=False)
        return ((at, run) for at, run in enumerate(runs) if all(run))

    def shingles(self) -> set[int]:
        digests = {
            int.from_bytes(blake2b(" ".join(run).encode(), digest_size=7).digest())
            for _, run in self.runs(SHINGLE_WORDS)
        }
        is_short = len(self.words) < SHORT_TEXT_WORDS
        return {digest for digest in digests if is_short or digest % KEPT_ONE_IN == 0}

    def stretch(self, first: int, last: int) -> tuple[int, int]:
        return self.found[first].start(), self.found[last].end()


@dataclass
class _Chain:
    start: tuple[int, int]
    last: tuple[int, int]
    matched: set[int] = field(default_factory=set)

    def takes(self, here: int, there: int) -> bool:
        steps = here - self.last[0], there - self.last[1]
        return min(steps) > 0 and abs(steps[0] - steps[1]) <= MOST_DRIFT


def shared_passages(first: OwnWords, second: OwnWords) -> list[Passage]:
    places = defaultdict(list)
    for there, run in second.runs(SEED_WORDS):
        places[run].append(there)
    chains: list[_Chain] = []
    growing: list[_Chain] = []
    for here, run in first.runs(SEED_WORDS):
        growing = [chain for chain in growing if here - chain.last[0] <= LONGEST_GAP]
        for there in places[run] if len(places[run]) <= MOST_REPEATS else ():
            chain = next((one for one in growing if one.takes(here, there)), None)
            if chain is None:
                chains.append(chain := _Chain((here, there), (here, there)))
                growing.append(chain)
            chain.last = here, there
            chain.matched.update(range(here, here + SEED_WORDS))
    passages, counted = [], set[int]()
    for chain in sorted(chains, key=lambda one: -len(one.matched)):
        ends = [at + SEED_WORDS - 1 for at in chain.last]
        length = ends[0] - chain.start[0] + 1
        if len(chain.matched - counted) >= max(FEWEST_SHARED, LEAST_SHARE * length):
            counted |= chain.matched
            passages.append(
                Passage(
                    first.stretch(chain.start[0], ends[0]), second.stretch(chain.start[1], ends[1]), length
                )
            )
    return sorted(passages, key=lambda passage: passage.first)
