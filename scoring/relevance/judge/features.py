"""What the sentence model sees: each sentence beside the prompt, and beside every other sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scoring.relevance.judge.lexicon import Lexicon, Term
from scoring.relevance.judge.space import Space, Subject, Texts, unit
from scoring.relevance.judge.style import VOICE_COLUMNS
from scoring.text.encoder import Vectors

RELATED_FROM = 0.25  # word vectors with a lower cosine are as good as unrelated
NEAREST_REFERENCES = 5


@dataclass(frozen=True)
class Features:
    sentences: Vectors  # sentence × feature
    pairs: Vectors  # kind of similarity × sentence × sentence


@dataclass(frozen=True)
class WordMatches:
    """How well each distinct term of some texts is matched in each of some others."""

    weights: Vectors  # text × term: the term's squared rarity where the text has it
    exact: Vectors  # term × other text
    related: Vectors  # term × other text, from 0 to 1

    def share(self, matched: Vectors) -> Vectors:
        """For each text, the weighted share of its terms that is matched."""
        return self.weights @ matched / (self.weights.sum(axis=1, keepdims=True) + 0.2)


def match_words(
    lexicon: Lexicon, texts: Sequence[tuple[Term, ...]], others: Sequence[tuple[Term, ...]]
) -> WordMatches:
    terms = {term.stem: term for text in texts for term in text}
    column = {stem: at for at, stem in enumerate(terms)}
    vectors = lexicon.vectors[[term.row for term in terms.values()]]
    weights = np.zeros((len(texts), len(terms)), dtype=np.float32)
    for at, text in enumerate(texts):
        weights[at, [column[term.stem] for term in text]] = [term.rarity**2 for term in text]
    exact = np.zeros((len(terms), len(others)), dtype=np.float32)
    nearest = np.zeros_like(exact)
    for at, other in enumerate(others):
        exact[[column[term.stem] for term in other if term.stem in column], at] = 1
        nearest[:, at] = (lexicon.vectors[[term.row for term in other]] @ vectors.T).max(axis=0, initial=0)
    return WordMatches(weights, exact, np.maximum(exact, (nearest - RELATED_FROM) / (1 - RELATED_FROM)))


def closeness_to_prompt(sentences: Texts, subject: Subject) -> Vectors:
    """Sentence × view. The best reading counts, so a passage or a teacher's word can only help."""
    pairs = zip(sentences.views, subject.readings, strict=True)
    return np.column_stack([(view @ readings.T).max(axis=1) for view, readings in pairs])


def prompt_terms(subject: Subject) -> tuple[Term, ...]:
    """The words of the topic, the passage and the teacher; the first part would add the instructions."""
    every = (term for terms in (*subject.topic.terms, *subject.parts.terms[1:]) for term in terms)
    return tuple({term.stem: term for term in every}.values())


def extract_features(space: Space, sentences: Texts, subject: Subject) -> Features:
    """Quadratic in the number of sentences, so a long essay is passed a window at a time."""
    count = len(sentences)
    matches = match_words(space.lexicon, sentences.terms, [*sentences.terms, prompt_terms(subject)])
    exact, related = matches.share(matches.exact), matches.share(matches.related)
    voice = unit(sentences.style[:, :VOICE_COLUMNS])
    cosines = [view @ view.T for view in sentences.views]
    pairs = np.stack([*cosines, exact[:, :count], related[:, :count], voice @ voice.T / 2])
    to_prompt = np.column_stack(
        [
            closeness_to_prompt(sentences, subject),
            (sentences.encoded @ subject.parts.encoded.T).max(axis=1),
            (sentences.topical @ subject.parts.topical.T).max(axis=1),
            exact[:, count],
            related[:, count],
            (matches.weights * matches.related[:, count]).max(axis=1, initial=0),
        ]
    )
    references = np.sort(sentences.encoded @ space.reference_prompts.T, axis=1)
    position = np.arange(count)
    columns = [
        to_prompt,
        to_prompt - to_prompt.mean(axis=0),
        references.mean(axis=1),
        references[:, -NEAREST_REFERENCES:].mean(axis=1),
        np.log1p((references > to_prompt[:, :1]).sum(axis=1)),
        sentences.encoded @ space.centre,
        np.log1p(matches.weights.sum(axis=1)),
        matches.weights.max(axis=1, initial=0),
        *_support(pairs, matches, to_prompt[:, 1]),
        *_neighbours(pairs),
        position == 0,
        position == count - 1,
        np.full(count, 1 / np.sqrt(count)),
        np.full(count, np.log1p(sum(term.rarity for term in subject.topic.terms[0]))),
        sentences.style,
    ]
    return Features(np.column_stack(columns).astype(np.float32), pairs.astype(np.float32))


def _support(pairs: Vectors, matches: WordMatches, to_prompt: Vectors) -> list[Vectors]:
    """How well the rest of the essay bears a sentence out, with and without its own surroundings."""
    position = np.arange(len(to_prompt))
    distance = abs(position[:, None] - position)
    columns = []
    for outside in (distance > 0, distance > 2):
        weights = (outside * np.exp(4 * to_prompt)).astype(np.float32)
        for cosines in pairs[:3]:
            length_of_sum = np.sqrt(np.maximum(((weights @ cosines) * weights).sum(axis=1), 1e-6))
            columns.append((cosines * weights).sum(axis=1) / length_of_sum)
        columns += list((pairs[:5] * outside).max(axis=2))
        # A word is chained when the prompt or one of those sentences has it, or a word like it.
        sources = np.column_stack([outside, np.ones(len(position))]).astype(np.float32)
        for matched in (matches.exact, matches.related):
            chained = np.minimum(sources @ matched.T**6, 1) ** (1 / 3)
            columns.append((matches.weights * chained).sum(axis=1) / (matches.weights.sum(axis=1) + 0.2))
            columns.append(np.log1p((matches.weights * (1 - chained)).sum(axis=1)))
    block = np.column_stack(columns)
    return [block, block - block.mean(axis=0)]


def _neighbours(pairs: Vectors) -> list[Vectors]:
    """Links to the sentences on either side, and whether the text would join up without a run here."""
    count = pairs.shape[1]
    padded = np.pad(pairs, ((0, 0), (4, 4), (4, 4)))
    at = np.arange(count) + 4
    links = [padded[:, at, at + step].T for step in (-2, -1, 1, 2)]
    gaps = ((-1, 1), (-1, 2), (-1, 3), (-2, 1), (-3, 1))
    return [*links, *(padded[1, at + before, at + after] for before, after in gaps)]
