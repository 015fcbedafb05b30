"""Makes training essays from documents: as written, shortened, joined, and with foreign sentences."""

import random
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from scoring.lab.relevance.judge.documents import PIECES, Document
from scoring.relevance.judge.space import Space, unit
from scoring.relevance.judge.style import is_scaffolding
from scoring.relevance.results import Prompt
from scoring.relevance.topic import has_topic, topic_text
from scoring.text.function_words import content_words

UNRELATED_BELOW = 0.5  # the cosine of two prompts, as in the drift and swap tests
SAME_SUBJECT_FROM = 0.6  # the cosine of two documents, above which different prompts do not set them apart
ANY_SORT_SHARE = 0.2
STANDALONE_SHARE = 0.7
PROSE_SPLICED_SHARE = 0.6
PLAIN_TRIES = 4
HALF_OFF_SHARE = 0.015  # each such essay brings many off-topic sentences
FITTING_PROMPT = 0.35  # an excerpt's first sentence with a lower cosine to it does not state its subject
SPLICES = (36, 61, 3)  # how often an essay gets no foreign run, one, or two
MAX_SENTENCES = 48
LONG_PIECE = 16  # sentences; such pieces are few, so each is used more often
SCAFFOLDING = Path(__file__).parents[1] / "data" / "scaffolding.toml"

Line = tuple[int, bool]  # a sentence's row in the pool, and whether it is off topic


@dataclass(frozen=True)
class Example:
    kind: str
    prompt: Prompt
    lines: tuple[Line, ...]


class Pool:
    """The documents of one fold. Foreign sentences come from the same fold, so that folds share nothing."""

    def __init__(self, space: Space, documents: Sequence[Document], seed: int) -> None:
        self.space, self.rng = space, random.Random(seed)
        self.documents = [d for d in documents if not all(d.off) and has_topic(d.prompt)]
        self.texts = [text for document in self.documents for text in document.sentences]
        self._scaffolding = {}
        for place, texts in tomllib.loads(SCAFFOLDING.read_text(encoding="utf-8")).items():
            self._scaffolding[place] = range(len(self.texts), len(self.texts) + len(texts))
            self.texts += texts
        self.sentences = space.embed(self.texts)
        self.subject_of = cache(space.subject_of)
        rows = iter(range(len(self.texts)))
        self.lines = [[(next(rows), off) for off in document.off] for document in self.documents]
        self._on_prompt: dict[str, list[int]] = defaultdict(list)
        for index, document in enumerate(self.documents):
            self._on_prompt[document.group].append(index)
        own_rows = ([row for row, _ in self.own(index)] for index in range(len(self.documents)))
        self._centres = unit(np.array([self.sentences.encoded[rows].sum(axis=0) for rows in own_rows]))
        self._topics = space.embed([topic_text(d.prompt.text) for d in self.documents]).encoded
        self.prompts = [self._prompts_for(index) for index in range(len(self.documents))]
        self._donors = [self._unrelated_to(index) for index in range(len(self.documents))]

    def own(self, index: int) -> list[Line]:
        return [line for line in self.lines[index] if not line[1]]

    def joined(self, index: int) -> list[Line]:
        """The piece followed by others on its prompt, as long as an older pupil's essay."""
        others = [other for other in self._on_prompt[self.documents[index].group] if other != index]
        chosen = self.rng.sample(others, self.rng.randint(min(1, len(others)), len(others)))
        return [line for at in (index, *chosen) for line in self.lines[at]][:MAX_SENTENCES]

    def scaffolded(self, lines: list[Line]) -> list[Line]:
        """Now and then with a heading, a link or a sign-off, which belong in any essay."""
        lines = list(lines)
        for place in ("linking", "opening", "opening", "closing"):
            if self.rng.random() < 0.12:
                at = {"opening": 0, "linking": self.rng.randint(1, len(lines)), "closing": len(lines)}[place]
                lines.insert(at, (self.rng.choice(self._scaffolding[place]), False))
        return lines

    def donor(self, index: int, any_sort: bool = False) -> int:
        """Usually a document of the same sort, or style alone would give a foreign sentence away."""
        unrelated, alike = self._donors[index]
        return self.rng.choice(unrelated if any_sort or not alike else alike)

    def foreign_run(self, index: int, length: int, any_sort_share: float = ANY_SORT_SHARE) -> list[Line]:
        lines = self.own(self.donor(index, self.rng.random() < any_sort_share))
        body = lines[1:-1] or lines
        start = self.rng.randint(0, max(0, len(body) - length))
        return [(row, True) for row, _ in body[start : start + length]]

    def plainly_foreign(self, index: int) -> Line:
        """A short sentence that names another subject, which even a few sentences are enough to show up."""
        if self.rng.random() < STANDALONE_SHARE:
            # The first sentence of a tangent, or of a piece, makes sense alone and has a pupil's voice.
            lines = self.lines[self.donor(index)]
            row = next((row for row, off in lines if off), lines[0][0])
            if not is_scaffolding(self.texts[row]):
                return row, True
        runs = (self.foreign_run(index, 1) for _ in range(PLAIN_TRIES))
        rarity = {run[0]: [term.rarity for term in self.sentences.terms[run[0][0]]] for run in runs}
        return max(rarity, key=lambda line: sum(rarity[line]) / (max(len(rarity[line]), 4) + 2))

    def _unrelated_to(self, index: int) -> tuple[list[int], list[int]]:
        """All the unrelated documents, and those from the same source."""
        closeness, prompts = self._centres @ self._centres[index], self._topics @ self._topics[index]
        own = self.documents[index]
        others = [
            at
            for at in range(len(self.documents))
            if self.documents[at].group != own.group
            and prompts[at] < UNRELATED_BELOW
            and closeness[at] < SAME_SUBJECT_FROM
        ]
        return others, [at for at in others if self.documents[at].source == own.source]

    def _prompts_for(self, index: int) -> list[Prompt]:
        """The document's prompt, the same without its passage, and a bare title made from key words."""
        document = self.documents[index]
        is_piece = document.source == PIECES
        text = topic_text(document.prompt.text) if is_piece else " ".join(document.sentences)
        counts = Counter(content_words(text))
        weight = {word: sum(t.rarity for t in self.space.lexicon.terms(word)) for word in counts}
        ranked = sorted(counts, key=lambda word: -counts[word] * weight[word] ** 2)
        chosen = set(ranked[: self.rng.randint(2, 4)])
        title = replace(document.prompt, text=" ".join(word for word in counts if word in chosen))
        titles = [title] if has_topic(title) else []
        if is_piece:
            unread = [Prompt(document.prompt.text)] * 3 * has_topic(Prompt(document.prompt.text))
            return [document.prompt] * 3 + unread + titles
        fits = float(self._topics[index] @ self._centres[index]) >= FITTING_PROMPT
        return [document.prompt] * (fits or not titles) + titles


def sentence_examples(pool: Pool, rounds: int) -> Iterator[Example]:
    """Essays that are at least half on topic; whether one is wholly off is the verdict's question."""
    rng = pool.rng
    for index, document in enumerate(pool.documents):
        if document.source == PIECES:
            yield Example("written", document.prompt, tuple(pool.lines[index]))
        for _ in range(rounds):
            for kind, lines in _variants(pool, index):
                if 5 * sum(off for _, off in lines) <= 3 * len(lines):
                    yield Example(kind, rng.choice(pool.prompts[index]), tuple(pool.scaffolded(lines)))


def prose_examples(pool: Pool, rounds: int) -> Iterator[Example]:
    """Excerpts alone, as they are or with one short foreign run."""
    for index in list(range(len(pool.documents))) * rounds:
        lines = pool.own(index)
        if pool.rng.random() < PROSE_SPLICED_SHARE:
            at = pool.rng.randint(1, len(lines))
            lines[at:at] = pool.foreign_run(index, pool.rng.randint(1, 3), any_sort_share=0.1)
        yield Example("excerpt", pool.rng.choice(pool.prompts[index]), tuple(lines))


def _variants(pool: Pool, index: int) -> Iterator[tuple[str, list[Line]]]:
    rng, lines, own = pool.rng, pool.lines[index], pool.own(index)
    if pool.documents[index].source != PIECES:
        yield "excerpt", _spliced(pool, index, own)
        return
    yield "trimmed", lines[rng.choice((0, 0, 1)) : len(lines) - rng.choice((0, 0, 1, 2))] or lines
    yield "thinned", [line for line in lines if rng.random() > (0.4 if line[1] else 0.1)] or lines
    if len(own) >= LONG_PIECE or rng.random() < 0.5:
        yield "spliced", _spliced(pool, index, own)
    for _ in range(2):
        yield "short", _short(pool, index, own)


def _short(pool: Pool, index: int, own: list[Line]) -> list[Line]:
    rng = pool.rng
    short = own[: rng.choice((1, 2, 3, 3, 4, 4, 5))]
    if rng.random() < 0.5:
        short.insert(rng.randint(rng.random() < 0.7, len(short)), pool.plainly_foreign(index))
    return short


def _spliced(pool: Pool, index: int, own: list[Line]) -> list[Line]:
    rng, lines = pool.rng, list(own)
    if rng.random() < HALF_OFF_SHARE:
        kept = own[: max(2, len(own) * 2 // 3)]
        run = pool.foreign_run(index, rng.randint(len(kept) // 2, len(kept) + 1))
        at = rng.choice((0, len(kept), len(kept), len(kept) // 2))
        return kept[:at] + run + kept[at:]
    for _ in range(rng.choices((0, 1, 2), SPLICES)[0]):
        at = rng.choices((0, len(lines), rng.randint(1, len(lines))), (2, 2, 96))[0]
        lines[at:at] = pool.foreign_run(index, rng.choices((1, 2, 3, 5), (35, 32, 31, 2))[0])
    return lines


def verdict_examples(pool: Pool, rounds: int) -> Iterator[tuple[Example, bool]]:
    """Essays, and whether each is wholly off its prompt. One that is half on topic is not."""
    rng = pool.rng
    for index, document in enumerate(pool.documents):
        is_piece = document.source == PIECES
        for _ in range(rounds * (1 + 2 * is_piece + 4 * (is_piece and len(document.off) >= LONG_PIECE))):
            own, lines = pool.own(index), pool.lines[index]
            shapes = [lines, own[: rng.randint(1, 5)], own[len(own) // 4 :], pool.joined(index)]
            lines = rng.choices(shapes, (45, 15, 15, 25))[0]
            half_off = own + pool.foreign_run(index, len(own) + 1)
            kept = half_off if rng.random() < 0.1 else lines
            yield Example("own", rng.choice(pool.prompts[index]), tuple(kept)), False
            other = pool.donor(index)
            if len(lines) >= 8 and rng.random() < 0.1:
                lines = [pool.own(other)[0], *lines]  # an opening line to disguise a memorised essay
            yield Example("swapped", rng.choice(pool.prompts[other]), tuple(lines)), True
