"""The default method: a sentence encoder, with word overlap."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from documents.words import WORD, count_words, fold
from scoring.relevance.methods.base import Matrix, Method, cosines, sentences_of
from scoring.relevance.methods.tfidf import Bag, TfIdf, bag_cosines
from scoring.relevance.methods.whitening import load_whitening
from scoring.relevance.methods.word_table import load_word_table
from scoring.relevance.topic import question_of, topic_text
from scoring.text.encoder import load_encoder
from scoring.text.function_words import FUNCTION_WORDS
from scoring.text.lexicon import load_lexicon
from scoring.text.spelling import Speller
from scoring.text.terms import terms

# The encoder reads a bare title as a label, and its vector lies far from any sentence about it.
FRAMES = ("Write an essay about {}.", "{} is good for you because", "Do you agree with {}? Why?")
TITLE_WORDS = 12  # a longer topic is context enough for itself
NEAREST_SHARE = 0.3  # of the meaning score: a sentence often answers just one part of a prompt
OVERLAP_SHARE = 0.25
# Answers to a full prompt take up its very words. From the first length to the second, `tfidf` gets its say.
FULL_PROMPT_WORDS, TFIDF_SAY = (10, 25), 0.7
HIGHEST_IDF = 9.0  # rarer words are mostly names and slips
REMEMBERED_PROMPTS = 1024
TWO_EDITS_FROM = 7  # letters
COMMON_WORDS = 25_000  # a word this common is spelt right, and only such a word is a correction
REMEMBERED_WORDS = 50_000


class EncoderMethod(Method):
    def _similarity(self, sentences: Sequence[str], prompts: Sequence[str]) -> Matrix:
        mended = [mend_spelling(sentence) for sentence in sentences]
        vectors = _embed(mended)
        wholes, parts, bags = zip(*map(_read_prompt, prompts), strict=True)
        starts = np.cumsum([0, *map(len, parts[:-1])])
        nearest = np.maximum.reduceat(cosines(vectors, np.vstack(parts)), starts, axis=1)
        meaning = (1 - NEAREST_SHARE) * cosines(vectors, np.array(wholes)) + NEAREST_SHARE * nearest
        overlap = bag_cosines([_headwords(sentence) for sentence in mended], bags)
        scores = (1 - OVERLAP_SHARE) * meaning + OVERLAP_SHARE * overlap
        say = np.interp([count_words(prompt) for prompt in prompts], FULL_PROMPT_WORDS, (0, TFIDF_SAY))
        return scores + (1 - scores) * say * TfIdf(load_word_table()).similarity(mended, prompts)


@lru_cache(REMEMBERED_PROMPTS)
def _read_prompt(prompt: str) -> tuple[Matrix, Matrix, Bag]:
    """The vector of the whole prompt, those of its parts, and its topic's words."""
    topic = mend_spelling(topic_text(prompt))
    if 0 < count_words(topic) <= TITLE_WORDS:
        whole = _embed([frame.format(topic.rstrip(".?!")) for frame in FRAMES]).mean(axis=0)
        return whole, whole[None], _headwords(topic)
    # After a long background, the question would be lost in the other two.
    question = [] if question_of(prompt) == topic_text(prompt) else [mend_spelling(question_of(prompt))]
    whole = _embed([mend_spelling(prompt), topic, *question]).mean(axis=0)
    return whole, _embed(sentences_of(topic)), _headwords(topic)


def _embed(texts: Sequence[str]) -> Matrix:
    """A text without words is related to nothing."""
    has_words = np.array([[bool(WORD.search(text))] for text in texts])
    return load_whitening()(load_encoder().encode(texts)) * has_words


def _headwords(text: str) -> Bag:
    table, lexicon = load_word_table(), load_lexicon()
    headwords = (lexicon.headword(term) for term in terms(text) if term not in FUNCTION_WORDS)
    return {headword: min(table.idf(headword), HIGHEST_IDF) for headword in headwords}


def mend_spelling(text: str) -> str:
    """The folded text, with each unknown word replaced by the commonest of the nearest words."""
    return WORD.sub(lambda word: _mend(word[0]), fold(text))


@lru_cache(REMEMBERED_WORDS)
def _mend(word: str) -> str:
    is_known = word in load_lexicon() or load_word_table().rank.get(word, COMMON_WORDS) < COMMON_WORDS
    if is_known or not word.isalpha():
        return word
    return _speller().mend(word, edits=2 if len(word) >= TWO_EDITS_FROM else 1)


@cache
def _speller() -> Speller:
    return Speller([word for word in load_word_table().words[:COMMON_WORDS] if word in load_lexicon()])
