"""Everyday words for a prompt that names no school topic.

A word alone is ambiguous: "pitch" is as near to "melody" as to "goal". So a word is ranked together with
the best of its themes, and the theme carries the sense.
"""

from collections.abc import Iterator

import numpy as np

from scoring.relevance.subject import Subject
from scoring.relevance.vocabulary import Word, load_vocabulary

# Each weight is relative to the encoder's cosine of word and prompt. They were chosen by how many of the
# offered words pupils' essays use, which changes little around these values.
ASSOCIATION_WEIGHT = 0.5
THEME_WEIGHT = 2.0
BACKING_WEIGHT = 0.5
BACKING_WORDS = 6  # a theme's nearest words: enough that one word of two senses cannot carry it
STORY_BONUS = 0.15
CROWDING_COST = 0.008  # for each word that a theme has given, so that a prompt's second theme is heard


def theme_words(subject: Subject) -> Iterator[tuple[Word, float]]:
    """Every word with its score, best first."""
    vocabulary = load_vocabulary()
    nearness = vocabulary.word_vectors @ subject.meaning
    nearness += ASSOCIATION_WEIGHT * (vocabulary.associations @ subject.association)
    theme_fit = THEME_WEIGHT * (vocabulary.theme_vectors @ subject.meaning)
    for at, theme in enumerate(vocabulary.themes):
        theme_fit[at] += BACKING_WEIGHT * np.sort(nearness[list(theme.members)])[-BACKING_WORDS:].mean()
        theme_fit[at] += STORY_BONUS * (subject.is_story and theme.suits_stories)
    word_of, theme_of = vocabulary.senses.T
    scores = nearness[word_of] + theme_fit[theme_of]
    for _ in vocabulary.words:
        best = int(scores.argmax())
        yield vocabulary.words[word_of[best]], float(scores[best])
        scores[theme_of == theme_of[best]] -= CROWDING_COST
        scores[word_of == word_of[best]] = -np.inf
