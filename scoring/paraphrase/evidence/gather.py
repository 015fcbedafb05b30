"""Reads a pair once and collects all that can be said of it without a trained model."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from scoring.paraphrase.evidence.alignment import align
from scoring.paraphrase.evidence.evidence import Evidence
from scoring.paraphrase.evidence.ideas import Idea, coverage_of, split_ideas
from scoring.paraphrase.evidence.numbers import find_changed_number, unmatched
from scoring.paraphrase.evidence.openers import without_opener
from scoring.paraphrase.evidence.polarity import find_reversal
from scoring.paraphrase.evidence.quantities import Quantity, quantities_in
from scoring.paraphrase.evidence.reading import Reading, Word, names_in, read
from scoring.paraphrase.evidence.roles import find_swap
from scoring.paraphrase.evidence.source_words import SourceWords
from scoring.paraphrase.evidence.stance import is_stuck, opinion_strength, unreadable
from scoring.paraphrase.evidence.tokens import Token, tokenise
from scoring.text.forms import word_forms

REMEMBERED_SOURCES = 512  # a school's exercises of the week


@dataclass(frozen=True)
class _Source:
    tokens: list[Token]
    names: frozenset[str]
    speller: SourceWords
    reading: Reading
    ideas: list[tuple[Word, ...]]
    quantities: list[Quantity]


def gather_evidence(source: str, paraphrase: str, kept_terms: Iterable[str] = ()) -> Evidence:
    prepared = _prepare(source)
    theirs = prepared.reading
    typed = tokenise(paraphrase)
    corrected = prepared.speller.correct(typed)
    tokens = without_opener(corrected, prepared.tokens)
    problem = unreadable(
        [token for token in typed if tokens and token.end > tokens[0].start], tokens, prepared.tokens
    )
    if problem:
        tokens = without_opener(typed, prepared.tokens)  # respelling would invent English words
    ours = read(paraphrase, tokens, prepared.names)
    alignment = align(theirs, ours)
    quantities = quantities_in(ours)
    lost_numbers = unmatched(prepared.quantities, quantities)
    new_numbers = unmatched(quantities, prepared.quantities)
    # "Half" carries "50%", however far apart the words are.
    restated = [
        each for each in (*prepared.quantities, *quantities) if each not in (*lost_numbers, *new_numbers)
    ]
    likeness = alignment.likeness | {word: 1.0 for each in restated for word in each.words}
    terms = tuple(kept_terms)
    return Evidence(
        source=theirs,
        attempt=ours,
        alignment=alignment,
        likeness=likeness,
        kept=frozenset((*_kept_words(theirs, terms), *_kept_words(ours, terms))),
        ideas=tuple(Idea(words, coverage_of(list(words), likeness)) for words in prepared.ideas),
        reversal=find_reversal(theirs, ours, alignment),
        swap=find_swap(theirs, ours, alignment),
        number=find_changed_number(theirs, ours, prepared.quantities, quantities),
        lost_numbers=sum(not each.is_weak for each in lost_numbers),
        new_numbers=sum(not each.is_weak for each in new_numbers),
        opinion=opinion_strength(theirs, ours),
        is_stuck=is_stuck(theirs, ours),
        unreadable=problem,
    )


@lru_cache(REMEMBERED_SOURCES)
def _prepare(source: str) -> _Source:
    tokens = tokenise(source)
    names = names_in(tokens)
    reading = read(source, tokens, names)
    return _Source(tokens, names, SourceWords(tokens), reading, split_ideas(reading), quantities_in(reading))


def _kept_words(text: Reading, terms: tuple[str, ...]) -> list[Word]:
    kept: list[Word] = []
    for term in terms:
        forms = [word_forms(token.text) | {token.text} for token in tokenise(term) if token.is_word]
        for at in range(len(text.words) - len(forms) + 1):
            words = text.words[at : at + len(forms)]
            if all(word.text in allowed for word, allowed in zip(words, forms, strict=True)):
                kept += words
    return kept
