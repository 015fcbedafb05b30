"""An essay and its prompt as vectors and words, sorted into the prompt's, the stock and the pupil's own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from documents.words import count_words, fold
from scoring.relevance.judge.lexicon import Lexicon, Term
from scoring.relevance.judge.models import load_models
from scoring.relevance.judge.prompt_kind import kind_of
from scoring.relevance.results import Prompt
from scoring.relevance.task.question import Question, question_in
from scoring.relevance.task.stock_words import STOCK_WORDS
from scoring.relevance.topic import picture_sentences, topic_text
from scoring.text.encoder import Vectors, load_encoder
from scoring.text.forms import word_forms
from scoring.text.function_words import content_words
from scoring.text.sentences import split_sentences

MOST_PASSAGE_SENTENCES = 200  # bounds the work that a very long passage adds
MOST_OWN_WORDS = 80  # enough to show their subject, at a fixed cost


@dataclass(frozen=True, eq=False)
class Asked:
    question: Question
    stems: frozenset[str]  # of every word of the prompt
    key_terms: tuple[Term, ...]  # of its topic
    focus: tuple[Term, ...]
    topic: Vectors
    passage: Vectors  # a row for each sentence
    passage_terms: tuple[Term, ...]
    lacks_passage: bool  # it asks about a text that is not given, so there is nothing to check its details by


@dataclass(frozen=True, eq=False)
class Reading:
    asked: Asked
    folded: str
    vectors: Vectors  # a row for each sentence
    lengths: Vectors  # in words
    terms: tuple[tuple[Term, ...], ...]  # of each sentence
    own: tuple[tuple[Term, ...], ...]  # of each sentence: those that are neither the prompt's nor stock
    own_words: str  # once each, as written


def word_table() -> Lexicon:
    """Always the shipped judge's, which a school's adapting leaves as it is."""
    return load_models().space.lexicon


def vectors_of(terms: Iterable[Term]) -> Vectors:
    return word_table().vectors[[term.row for term in terms]]


def distinct(terms: Iterable[Term]) -> list[Term]:
    return list({term.stem: term for term in terms}.values())


def read(texts: Sequence[str], prompt: Prompt) -> Reading:
    asked, table = _asked(prompt), word_table()
    given = asked.stems | stock_stems()
    terms = tuple(map(table.terms, texts))
    whole = " ".join(texts)
    own_words = [
        word
        for word in dict.fromkeys(content_words(whole))
        if any(term.stem not in given for term in table.terms(word))
    ]
    every = -(-len(own_words) // MOST_OWN_WORDS) or 1
    return Reading(
        asked,
        fold(whole),
        load_encoder().encode(texts),
        np.array([count_words(text) for text in texts], dtype=np.float32),
        terms,
        tuple(tuple(term for term in found if term.stem not in given) for found in terms),
        " ".join(own_words[::every]),
    )


@lru_cache(64)
def _asked(prompt: Prompt) -> Asked:
    table, encode, text = word_table(), load_encoder().encode, prompt.text
    topic = " ".join([topic_text(text), *picture_sentences(prompt)])
    forms = " ".join(form for word in content_words(text) for form in word_forms(word))
    sentences = [sentence.text for sentence in split_sentences(prompt.passage)][:MOST_PASSAGE_SENTENCES]
    return Asked(
        question_in(text),
        frozenset(term.stem for term in table.terms(forms)),
        table.terms(topic),
        table.terms(question_in(text).focus),
        encode([topic])[0],
        encode(sentences),
        table.terms(" ".join(sentences)),
        kind_of(prompt) == "reading",
    )


@cache
def stock_stems() -> frozenset[str]:
    forms = " ".join(form for word in STOCK_WORDS for form in word_forms(word) if "'" not in form)
    return frozenset(term.stem for term in word_table().terms(forms))
