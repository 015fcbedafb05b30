"""What the verdict sees: the whole essay beside its prompt, and how much that prompt lets one expect."""

import numpy as np

from scoring.relevance.judge.features import closeness_to_prompt, match_words
from scoring.relevance.judge.space import Space, Subject, Texts, unit
from scoring.relevance.judge.style import GENRE_COLUMNS
from scoring.text.encoder import Vectors

COMPARED_TERMS = 40  # of the topic; the rarest are kept
NEAREST_REFERENCES = 3
EVIDENCE = 26  # the first features, each of which rises with the fit to the prompt


def essay_features(space: Space, sentences: Texts, subject: Subject) -> Vectors:
    """Linear in the length of the essay."""
    count = len(sentences)
    closeness = closeness_to_prompt(sentences, subject)
    best_first = np.argsort(-closeness[:, 0], kind="stable")
    # Without its best sentence, an essay cannot be saved by one line of the prompt's words.
    without_best = best_first[1:] if count > 3 else best_first
    selections = (best_first, without_best[: (count + 1) // 2])
    evidence = [value for rows in selections for value in _fit_of_sum(space, sentences, subject, rows)]
    evidence += [*closeness.mean(axis=0), *closeness[without_best[: count // 4 + 1]].mean(axis=0)]
    evidence += _shared_words(space, sentences, subject)
    to_references = np.sort(space.reference_prompts @ subject.topic.encoded[0])
    circumstances = [
        1 / np.sqrt(count),
        np.linalg.norm(sentences.encoded.mean(axis=0)),
        sentences.style[:, -1].mean(),
        *sentences.style[:, GENRE_COLUMNS].mean(axis=0),
        np.log1p(sum(term.rarity for term in subject.topic.terms[0])),
        to_references.mean(),
        subject.has_passage,
        subject.kind == "story",
        subject.kind == "argument",
    ]
    return np.array([*evidence, *circumstances], dtype=np.float32)


def _fit_of_sum(space: Space, sentences: Texts, subject: Subject, rows: np.ndarray) -> list[float]:
    """How near these sentences are to the prompt, in itself and against the reference prompts."""
    sums = [unit(view[rows].sum(axis=0)) for view in sentences.views]
    cosines = [(readings @ total).max() for readings, total in zip(subject.readings, sums, strict=True)]
    references = np.sort(space.reference_prompts @ sums[0])
    return [
        *cosines,
        (subject.parts.encoded @ sums[0]).max(),
        (cosines[0] - references.mean()) / references.std(),
        cosines[0] - references[-NEAREST_REFERENCES:].mean(),
        -np.log1p((references > cosines[0]).sum()),
    ]


def _shared_words(space: Space, sentences: Texts, subject: Subject) -> list[float]:
    """How much of the topic's vocabulary the essay uses, once and again, and how many sentences use it."""
    topic = tuple(sorted(subject.topic.terms[0], key=lambda term: -term.rarity)[:COMPARED_TERMS])
    matches = match_words(space.lexicon, [topic], sentences.terms)
    values = []
    for matched in (matches.exact, matches.related):
        best_two = np.sort(matched, axis=1)[:, [-1, -min(2, len(sentences))]]
        values += [*matches.share(best_two)[0], matched.max(axis=0, initial=0).mean()]
    return values
