"""Makes training essays from documents: as written, shortened, joined, and with foreign sentences."""

import random
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from scoring.relevance.judge.space import Space, Subject, unit
from scoring.relevance.judge.training.documents import PIECES, Document
from scoring.relevance.results import Prompt
from scoring.relevance.topic import has_topic, topic_text
from scoring.text.function_words import content_words

UNRELATED_BELOW = 0.5  # the cosine of two prompts, as in the drift and swap tests
SAME_SUBJECT_FROM = 0.6  # the cosine of two documents, above which different prompts do not set them apart
NEAR_DONORS = 25
NEAR_SHARE = (
    0.1  # of foreign text, from the nearest documents; more teaches the model to doubt good sentences
)
HALF_OFF_SHARE = 0.025  # each such essay brings many off-topic sentences
FITTING_PROMPT = 0.35  # an excerpt's first sentence with a lower cosine to it does not state its subject
MAX_SENTENCES = 48
LONG_PIECE = 16  # sentences; such pieces are few, so each is used more often
SCAFFOLDING = Path(__file__).parents[2] / "data" / "scaffolding.toml"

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
        self.subject_of = cache(self._subject_of)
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

    def donor(self, index: int) -> int:
        donors = self._donors[index]
        return self.rng.choice(donors[:NEAR_DONORS] if self.rng.random() < NEAR_SHARE else donors)

    def foreign_run(self, index: int, length: int) -> list[Line]:
        lines = self.own(self.donor(index))
        body = lines[1:-1] or lines
        start = self.rng.randint(0, max(0, len(body) - length))
        return [(row, True) for row, _ in body[start : start + length]]

    def _subject_of(self, prompt: Prompt) -> Subject:
        return self.space.subject_of(prompt)

    def _unrelated_to(self, index: int) -> list[int]:
        """Nearest first, and of the same sort, or style alone would give a foreign sentence away."""
        closeness, prompts = self._centres @ self._centres[index], self._topics @ self._topics[index]
        own = self.documents[index]
        others = [
            at
            for at in np.argsort(-closeness).tolist()
            if self.documents[at].group != own.group
            and prompts[at] < UNRELATED_BELOW
            and closeness[at] < SAME_SUBJECT_FROM
        ]
        return [at for at in others if self.documents[at].source == own.source] or others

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


def _variants(pool: Pool, index: int) -> Iterator[tuple[str, list[Line]]]:
    rng, lines, own = pool.rng, pool.lines[index], pool.own(index)
    if pool.documents[index].source != PIECES:
        yield "excerpt", _spliced(pool, index, own)
        yield "excerpt", _spliced(pool, index, own[rng.randint(0, 3) :][: rng.randint(6, 24)])
        return
    yield "trimmed", lines[rng.choice((0, 0, 1)) : len(lines) - rng.choice((0, 0, 1, 2))] or lines
    yield "thinned", [line for line in lines if rng.random() > (0.4 if line[1] else 0.1)] or lines
    if len(own) >= LONG_PIECE or rng.random() < 0.5:
        yield "spliced", _spliced(pool, index, own)
    short = own[: rng.choice((1, 2, 3, 3, 4, 4, 5))]
    if rng.random() < 0.5:
        short.insert(rng.randint(rng.random() < 0.7, len(short)), pool.foreign_run(index, 1)[0])
    yield "short", short


def _spliced(pool: Pool, index: int, own: list[Line]) -> list[Line]:
    rng, lines = pool.rng, list(own)
    if rng.random() < HALF_OFF_SHARE:
        kept = own[: max(2, len(own) * 2 // 3)]
        run = pool.foreign_run(index, rng.randint(len(kept) // 2, len(kept) + 1))
        at = rng.choice((0, len(kept), len(kept), len(kept) // 2))
        return kept[:at] + run + kept[at:]
    for _ in range(rng.choices((0, 1, 2), (25, 60, 15))[0]):
        at = rng.choices((0, len(lines), rng.randint(1, len(lines))), (3, 6, 91))[0]
        lines[at:at] = pool.foreign_run(index, rng.choices((1, 2, 3, 5), (36, 30, 30, 4))[0])
    return lines


def verdict_examples(pool: Pool, rounds: int) -> Iterator[tuple[Example, bool]]:
    """Essays, and whether each is wholly off its prompt. One that is half on topic is not."""
    rng = pool.rng
    for index, document in enumerate(pool.documents):
        is_piece = document.source == PIECES
        for _ in range(rounds * (1 + is_piece + 3 * (is_piece and len(document.off) >= LONG_PIECE))):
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
