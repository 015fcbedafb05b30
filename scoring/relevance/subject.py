"""A prompt's subject in the form that top words are ranked against."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from documents.words import fold
from scoring.relevance.instructions import TASK_WORDS
from scoring.relevance.results import Prompt
from scoring.relevance.topic import picture_sentences, topic_sentences
from scoring.relevance.vocabulary import centred_word_vectors, unit
from scoring.text.encoder import Vectors, load_encoder
from scoring.text.function_words import content_words
from scoring.text.lexicon import load_lexicon
from scoring.text.sentences import split_sentences

MOST_SENTENCES = 24  # of a long prompt or passage, evenly spaced
MOST_KEYWORDS = 40
PASSAGE_WEIGHT = 0.7  # the prompt says which side of its passage matters
SAMPLES_WEIGHT = 0.5  # each takes its own way through the prompt

# In "a time when you were brave" the encoder would take time for the subject.
_FRAME = re.compile(
    r"\b(?:a time|an occasion) (?:when |that |in which |where |(?=you|some))|^(?:called|titled) "
)
# Words about the telling would bring "plot" and "narrator" to every story.
_CRAFT = re.compile(
    r"\b(?:stor(?:y|ies)|fable|poem|(?:main )?characters?|setting|plot|theme|narrator|author|writer|readers?"
    r"|passage|article|text|dialogue|ending|point of view|diary entry|retell|read|write|begin)\b"
)
_PREDICATE = re.compile(r"\b(?:be|being|been|am|is|are|was|were) (?:very |so |too |more )?([a-z]+)\b")
_ASKS_FOR_STORY = re.compile(r"(?<!true )(?<!the )\bstory\b|\b(?:continue|finish|write) the story\b")


@dataclass(frozen=True)
class Subject:
    meaning: Vectors  # by the encoder, which knows what is like a text
    association: Vectors  # by word vectors, which know what goes with its words
    is_story: bool


def subject_of(prompt: Prompt) -> Subject | None:
    """None when neither the prompt nor anything that the teacher gave with it names a subject."""
    is_story = bool(_ASKS_FOR_STORY.search(fold(prompt.text)))
    topic = _with_qualities([_FRAME.sub("", fold(sentence)) for sentence in topic_sentences(prompt.text)])
    if is_story or prompt.passage:
        topic = [rest for sentence in topic if content_words(rest := _CRAFT.sub("", sentence))]
    passage = _sentences_of([prompt.passage]) + picture_sentences(prompt)
    samples = _sentences_of(prompt.samples)
    if not topic and not passage:
        topic = list(prompt.words)
    weighted = ((1, topic), (PASSAGE_WEIGHT, passage), (SAMPLES_WEIGHT, samples))
    parts = [weight * _gist(part) for weight, part in weighted if part]
    if not parts:
        return None
    meaning = unit(np.sum(parts, axis=0))
    counts = Counter(
        word for word in content_words(" ".join(topic + passage + samples)) if word not in TASK_WORDS
    )
    keywords = [word for word, _ in counts.most_common(MOST_KEYWORDS)]
    centrality = np.maximum(load_encoder().encode(keywords) @ meaning, 0) ** 2
    association = unit(centrality @ centred_word_vectors(keywords))
    return Subject(meaning, association, is_story)


def _sentences_of(texts: Sequence[str]) -> list[str]:
    return [found.text for text in texts for found in split_sentences(text) if content_words(found.text)]


def _gist(sentences: list[str]) -> Vectors:
    encode = load_encoder().encode
    sample = sentences[:: -(-len(sentences) // MOST_SENTENCES)]
    return unit(encode([" ".join(sample)])[0] + unit(encode(sample).mean(axis=0)))


def _with_qualities(sentences: list[str]) -> list[str]:
    """Names the quality where an adjective could be taken for a noun: "be kind" becomes "be kindness"."""
    entries = load_lexicon().entries
    quality_of = {}
    for word in _PREDICATE.findall(" ".join(sentences)):
        if word in entries and {"adj", "noun"} <= set(entries[word].kinds.split()):
            nouns = (re.sub(r"(?<=[ae]n)t$", "ce", word), f"{word}ness")
            quality_of[word] = next((noun for noun in nouns if noun != word and noun in entries), word)
    return [re.sub(r"[a-z]+", lambda word: quality_of.get(word[0], word[0]), text) for text in sentences]
