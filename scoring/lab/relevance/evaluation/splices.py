"""Off-topic writing made from a corpus: spliced sentences and swapped prompts.

Each essay has a random stream of its own, so it gets the same case whichever others are tested.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.lab.relevance.evaluation.corpora import Essay, EssayCorpus
from scoring.text.encoder import load_encoder
from scoring.text.sentences import Sentence, split_sentences

UNRELATED_BELOW = 0.5  # the encoder's cosine of two prompts
MIN_SENTENCES = 6  # of an essay that takes a splice
LONGEST_RUN = 3
DONOR_TRIES = 50  # essays drawn in search of one with a body


@dataclass(frozen=True)
class Splice:
    text: str
    sentences: tuple[Sentence, ...]  # with offsets into `text`
    foreign: range  # which of them were spliced in


class Splicer:
    def __init__(self, corpus: EssayCorpus, seed: int = 0) -> None:
        self._seed = seed
        ids = list(corpus.prompts)
        vectors = load_encoder().encode(list(corpus.prompts.values()))
        self._unrelated = {
            own: [other for other, cosine in zip(ids, row, strict=True) if cosine < UNRELATED_BELOW]
            for own, row in zip(ids, vectors @ vectors.T, strict=True)
        }
        self._essays: defaultdict[str, list[Essay]] = defaultdict(list)
        for essay in corpus.essays:
            self._essays[essay.prompt_id].append(essay)

    def swap(self, essay: Essay) -> str | None:
        """The id of an unrelated prompt, if there is one."""
        others = self._unrelated[essay.prompt_id]
        return random.Random(f"swap {self._seed} {essay.id}").choice(others) if others else None

    def splice(self, essay: Essay) -> Splice | None:
        """The essay with a run of foreign sentences after its first; None if it is too short for that."""
        chance = random.Random(f"splice {self._seed} {essay.id}")
        own = split_sentences(essay.text)
        run = self._foreign_run(essay, chance) if len(own) >= MIN_SENTENCES else []
        return insert_run(essay.text, own, chance.randint(1, len(own)), run) if run else None

    def _foreign_run(self, essay: Essay, chance: random.Random) -> list[str]:
        others = [other for other in self._unrelated[essay.prompt_id] if other in self._essays]
        for _ in range(DONOR_TRIES if others else 0):
            donor = chance.choice(self._essays[chance.choice(others)])
            if body := split_sentences(donor.text)[1:-1]:
                length = min(chance.randint(1, LONGEST_RUN), len(body))
                start = chance.randint(0, len(body) - length)
                return [sentence.text for sentence in body[start : start + length]]
        return []


def insert_run(text: str, own: Sequence[Sentence], place: int, run: Sequence[str]) -> Splice:
    """Puts `run` after the first `place` sentences, in the same paragraph so that layout gives no hint."""
    cut = own[place - 1].end
    spliced, sentences = text[:cut], list(own[:place])
    for foreign in run:
        spliced += _gap(sentences[-1].text, foreign)
        sentences.append(Sentence(len(spliced), len(spliced) + len(foreign), foreign))
        spliced += foreign
    if place < len(own) and "\n" not in text[cut : own[place].start]:
        spliced += _gap(run[-1], own[place].text)
        cut += len(text[cut:]) - len(text[cut:].lstrip(" "))
    shift = len(spliced) - cut
    sentences += [Sentence(later.start + shift, later.end + shift, later.text) for later in own[place:]]
    return Splice(spliced + text[cut:], tuple(sentences), range(place, place + len(run)))


def _gap(before: str, after: str) -> str:
    """A space, unless the two would then read as one sentence."""
    ends = {sentence.end for sentence in split_sentences(f"{before} {after}")}
    return " " if len(before) in ends else "\n\n"
