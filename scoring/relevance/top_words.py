"""The words nearest a prompt's topic, for a pupil to write with.

A word alone is ambiguous: "patient" is as near to "nurse" as to "calm". So a word is ranked together with
the best of its themes, and the theme carries the sense.
"""

from collections import Counter
from collections.abc import Iterator
from os.path import commonprefix

import numpy as np

from scoring.relevance.results import Prompt
from scoring.relevance.topic import topic_sentences
from scoring.relevance.vocabulary import Vocabulary, load_vocabulary
from scoring.text.encoder import Vectors, load_encoder
from scoring.text.forms import word_forms
from scoring.text.function_words import content_words, word_set
from scoring.text.sentences import split_sentences
from scoring.text.words import words

TOP_WORDS = 20
MOST_FROM_PROMPT = 5  # the pupil can read those already
THEME_WEIGHT = 1.0
CROWDING_COST = 0.008  # for each word that a theme has given, so that a prompt's second theme is heard
MOST_SENTENCES = 24  # of a long prompt or passage, evenly spaced
PASSAGE_WEIGHT = 0.7
SAME_ROOT_COSINE = 0.6  # "teach" and "teacher" pass it; "plan" and "planet" do not

_GRAVE_SUBJECTS = word_set("""
    war battle army soldier weapon bomb crime criminal violence violent prison death die funeral grief
    slavery slave racism segregation smoking cigarette tobacco alcohol drug addiction
""")


def find_top_words(prompt: Prompt) -> tuple[str, ...]:
    """Best first. Empty when neither the prompt, its passage nor the teacher's words name a subject."""
    topic = _topic_vector(prompt)
    if topic is None:
        return ()
    vocabulary = load_vocabulary()
    in_view = set(words(f"{prompt.text} {prompt.passage}"))
    in_prompt = f" {' '.join(words(prompt.text))} ".replace("'s ", " ")
    allows_grave = any(word_forms(subject) & in_view for subject in _GRAVE_SUBJECTS)
    is_american = _spells_american(in_view, vocabulary)
    chosen: dict[str, Vectors] = {}
    from_prompt = 0
    for index in _ranked(topic, vocabulary):
        word, vector = vocabulary.words[index], vocabulary.word_vectors[index]
        spelling = word.american if is_american else word.british
        is_in_prompt = any(f" {form} " in in_prompt for form in word_forms(spelling))
        if (
            (word.is_grave and not allows_grave)
            or (is_in_prompt and from_prompt == MOST_FROM_PROMPT)
            or any(_same_root(spelling, other, float(vector @ chosen[other])) for other in chosen)
        ):
            continue
        chosen[spelling] = vector
        from_prompt += is_in_prompt
        if len(chosen) == TOP_WORDS:
            break
    return tuple(chosen)


def _topic_vector(prompt: Prompt) -> Vectors | None:
    parts = []
    if sentences := list(topic_sentences(prompt.text)):
        parts.append(_gist(sentences))
    if content_words(prompt.passage):
        parts.append(PASSAGE_WEIGHT * _gist([sentence.text for sentence in split_sentences(prompt.passage)]))
    if not parts and prompt.words:
        parts.append(_gist(list(prompt.words)))
    return _unit(np.sum(parts, axis=0)) if parts else None


def _gist(sentences: list[str]) -> Vectors:
    encode = load_encoder().encode
    sample = sentences[:: -(-len(sentences) // MOST_SENTENCES)]
    whole = encode([" ".join(sample)])[0]
    return _unit(whole + _unit(encode(sample).mean(axis=0)))


def _ranked(topic: Vectors, vocabulary: Vocabulary) -> Iterator[int]:
    senses = [(word, at) for at, theme in enumerate(vocabulary.themes) for word in theme.members]
    word_of, theme_of = np.array(senses).T
    scores = (vocabulary.word_vectors @ topic)[word_of]
    scores += THEME_WEIGHT * (vocabulary.theme_vectors @ topic)[theme_of]
    for _ in vocabulary.words:
        best = int(scores.argmax())
        yield int(word_of[best])
        scores[theme_of == theme_of[best]] -= CROWDING_COST
        scores[word_of == word_of[best]] = -np.inf


def _spells_american(written: set[str], vocabulary: Vocabulary) -> bool:
    votes: Counter[bool] = Counter()
    for word in vocabulary.words:
        if word.american != word.british:
            votes[True] += not written.isdisjoint((word.american, f"{word.american}s"))
            votes[False] += not written.isdisjoint((word.british, f"{word.british}s"))
    return votes[True] > votes[False]


def _same_root(word: str, other: str, cosine: float) -> bool:
    if word_forms(word) & word_forms(other):
        return True
    shorter = min(len(word), len(other))
    shared = len(commonprefix([word, other]))
    return cosine >= SAME_ROOT_COSINE and (
        shared >= min(shorter, max(4, shorter - 3)) or word in other or other in word
    )


def _unit(vector: Vectors) -> Vectors:
    return vector / np.linalg.norm(vector)
