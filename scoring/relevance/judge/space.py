"""Turns sentences and prompts into the vectors and terms that the features compare."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scoring.relevance.judge.lexicon import Lexicon, Term
from scoring.relevance.judge.prompt_kind import PromptKind, kind_of
from scoring.relevance.judge.style import style_of
from scoring.relevance.results import Prompt
from scoring.relevance.topic import picture_sentences, question_of, topic_sentences, topic_text
from scoring.text.encoder import Vectors, load_encoder
from scoring.text.sentences import split_sentences

MAX_PROMPT_PARTS = 400  # evenly spaced; bounds the work that a very long passage adds to each essay
MAX_SAMPLES = 12
MAX_SAMPLE_SENTENCES = 40
PASSAGE_WEIGHT = 1.0  # "What does the story teach?" says less about the subject than its passage does
TEACHER_WORDS_WEIGHT = 0.6


def unit(vectors: Vectors) -> Vectors:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-6))


@dataclass(frozen=True)
class Texts:
    """One row for each text."""

    encoded: Vectors  # as the encoder gives them
    topical: Vectors  # with broad subjects played up
    worded: Vectors  # the sum of the content words' vectors, weighted by rarity
    style: Vectors
    terms: tuple[tuple[Term, ...], ...]

    def __len__(self) -> int:
        return len(self.terms)

    def take(self, rows: Sequence[int]) -> "Texts":
        at = list(rows)
        terms = tuple(self.terms[row] for row in at)
        return Texts(self.encoded[at], self.topical[at], self.worded[at], self.style[at], terms)

    def joined(self) -> "Texts":
        """One row for all of them."""
        encoded, topical, worded = (unit(view.sum(axis=0, keepdims=True)) for view in self.views)
        terms = tuple({term.stem: term for text in self.terms for term in text}.values())
        return Texts(encoded, topical, worded, self.style.mean(axis=0, keepdims=True), (terms,))

    @property
    def views(self) -> tuple[Vectors, Vectors, Vectors]:
        return self.encoded, self.topical, self.worded


@dataclass(frozen=True)
class Subject:
    """What a prompt asks for."""

    topic: Texts  # one row: the prompt without its instructions
    readings: tuple[Vectors, ...]  # for each view: the topic alone, and blended with passage and words
    parts: Texts  # the whole prompt, its sentences, the passage's sentences, the teacher's words
    has_passage: bool
    kind: PromptKind
    question: str = ""  # the topic, without a long prompt's background
    samples: Texts | None = None  # one row for each of the teacher's sample answers


@dataclass(frozen=True, eq=False)
class Space:
    lexicon: Lexicon
    centre: Vectors  # the mean sentence
    projection: Vectors  # from an encoded vector to the topical view
    reference_prompts: Vectors  # encoded

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray]) -> "Space":
        words = arrays["words"].tobytes().decode().split()
        lexicon = Lexicon(words, arrays["word_vectors"], arrays["rarity"].astype(np.float32))
        names = ("centre", "projection", "reference_prompts")
        return cls(lexicon, *(arrays[name].astype(np.float32) for name in names))

    def to_topical(self, encoded: Vectors) -> Vectors:
        return unit(encoded @ self.projection)

    def embed(self, texts: Sequence[str]) -> Texts:
        encoded = load_encoder().encode(texts)
        terms = tuple(map(self.lexicon.terms, texts))
        worded = np.array([self._sum_of_words(found) for found in terms])
        style = np.array([style_of(text) for text in texts], dtype=np.float32)
        return Texts(encoded, self.to_topical(encoded), unit(worded), style, terms)

    def subject_of(self, prompt: Prompt) -> Subject:
        whole, question, pictures = (
            topic_text(prompt.text),
            question_of(prompt.text),
            picture_sentences(prompt),
        )
        if pictures and not topic_sentences(prompt.text):
            whole = question = " ".join(pictures)
        passage = _spread([sentence.text for sentence in split_sentences(prompt.passage)], MAX_PROMPT_PARTS)
        sentences = _spread(topic_sentences(prompt.text), MAX_PROMPT_PARTS)
        teacher_words = [", ".join(sorted(prompt.words))] if prompt.words else []
        topic = self.embed([question])
        readings = list(topic.views)
        for texts, weight in (
            (sentences if question != whole else [], PASSAGE_WEIGHT),
            (passage, PASSAGE_WEIGHT),
            (pictures, PASSAGE_WEIGHT),
            (teacher_words, TEACHER_WORDS_WEIGHT),
        ):
            for view, extra in enumerate(self.embed(texts).views if texts else ()):
                blend = unit(readings[view][-1] + weight * unit(extra.sum(axis=0)))
                readings[view] = np.vstack([readings[view], blend])
        parts = self.embed([prompt.text, *sentences, *passage, *pictures, *teacher_words])
        return Subject(
            topic, tuple(readings), parts, bool(passage), kind_of(prompt), question, self._samples_of(prompt)
        )

    def _samples_of(self, prompt: Prompt) -> Texts | None:
        split = (
            [sentence.text for sentence in split_sentences(text)] for text in prompt.samples[:MAX_SAMPLES]
        )
        samples = [self.embed(_spread(texts, MAX_SAMPLE_SENTENCES)).joined() for texts in split if texts]
        if not samples:
            return None
        columns = zip(*((*each.views, each.style) for each in samples), strict=True)
        encoded, topical, worded, style = map(np.vstack, columns)
        return Texts(encoded, topical, worded, style, tuple(each.terms[0] for each in samples))

    def _sum_of_words(self, terms: tuple[Term, ...]) -> Vectors:
        weights = np.array([term.rarity for term in terms], dtype=np.float32)
        return weights**2 @ self.lexicon.vectors[[term.row for term in terms]]


def _spread(texts: Sequence[str], most: int) -> Sequence[str]:
    return texts[:: -(-len(texts) // most) or 1]
