"""The words nearest a prompt's topic, for a pupil to write with.

A word alone is ambiguous: "pitch" is as near to "melody" as to "goal". So a word is ranked together with
the best of its themes, and the theme carries the sense.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from documents.words import words
from scoring.relevance.results import Prompt
from scoring.relevance.subject import Subject, subject_of
from scoring.relevance.vocabulary import Vocabulary, load_vocabulary
from scoring.text.encoder import Vectors
from scoring.text.forms import word_forms
from scoring.text.function_words import word_set

TOP_WORDS = 20
MOST_FROM_PROMPT = 5  # the pupil can read those already

# Each weight is relative to the encoder's cosine of word and prompt. They were chosen by how many of the
# offered words pupils' essays use, which changes little around these values.
ASSOCIATION_WEIGHT = 0.5
THEME_WEIGHT = 2.0
BACKING_WEIGHT = 0.5
BACKING_WORDS = 6  # a theme's nearest words: enough that one word of two senses cannot carry it
STORY_BONUS = 0.15
CROWDING_COST = 0.008  # for each word that a theme has given, so that a prompt's second theme is heard

SAME_ROOT_LETTERS = 6  # a shared beginning this long is one root: "imagine", "imagination"
SAME_ROOT_COSINE = 0.5  # for a shorter one: "teach" and "teacher" pass it; "plan" and "planet" do not

_GRAVE_SUBJECTS = word_set("""
    war army soldier weapon bomb crime criminal police violence violent prison death funeral grief slavery
    slave racism segregation smoking cigarette tobacco alcohol drug
""")


def find_top_words(prompt: Prompt) -> tuple[str, ...]:
    """Best first, and empty for a prompt without a subject."""
    if (subject := subject_of(prompt)) is None:
        return ()
    vocabulary = load_vocabulary()
    in_view = set(words(f"{prompt.text} {prompt.passage}"))
    prompt_line = f" {' '.join(words(prompt.text))} "
    allows_grave = any({grave, f"{grave}s"} & in_view for grave in _GRAVE_SUBJECTS)
    is_american = _spells_american(in_view, vocabulary)
    chosen: dict[str, Vectors] = {}
    from_prompt = 0
    for index in _ranked(subject, vocabulary):
        word, vector = vocabulary.words[index], vocabulary.word_vectors[index]
        spelling = word.american if is_american else word.british
        is_in_prompt = any(f" {form} " in prompt_line for form in word_forms(spelling))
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


def _ranked(subject: Subject, vocabulary: Vocabulary) -> Iterator[int]:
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
    shorter, longer = sorted((word, other), key=len)
    if word_forms(word) & word_forms(other) or word[:SAME_ROOT_LETTERS] == other[:SAME_ROOT_LETTERS]:
        return True
    looks_alike = shorter in longer or longer.startswith(shorter[: max(4, len(shorter) - 3)])
    return looks_alike and cosine >= SAME_ROOT_COSINE
