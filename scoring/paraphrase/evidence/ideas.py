"""Cuts the source into the ideas that an attempt must carry, and sees how much of each it does."""

from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from scoring.paraphrase.evidence.reading import Reading, Word
from scoring.text.function_words import word_set

if TYPE_CHECKING:
    from spacy.tokens import Token as Parsed

UNRELATED_COSINE = 0.35  # any two everyday words come this close
COVERING_COSINE = 0.7

_OWN_IDEA = word_set("advcl relcl acl conj ccomp parataxis appos")
_DANGLING = word_set("and but or so the a an that which who then")


@dataclass(frozen=True)
class Idea:
    words: tuple[Word, ...]
    coverage: float  # 0 to 1


def split_ideas(source: Reading) -> list[tuple[Word, ...]]:
    """Clauses, list items and the longer phrases that hang on a verb, in order."""
    groups = [list(words) for _, words in groupby(source.words, key=lambda word: _anchor(word.parsed).i)]
    ideas: list[list[Word]] = []
    waiting: list[Word] = []
    for group in groups:
        waiting += group
        if any(word.is_content for word in group):
            ideas.append(waiting)
            waiting = []
    if ideas:
        ideas[-1] += waiting
    return [trimmed(tuple(idea)) for idea in ideas]


def trimmed(words: tuple[Word, ...]) -> tuple[Word, ...]:
    """Without a joining word left hanging at either end."""
    while len(words) > 1 and words[-1].text in _DANGLING:
        words = words[:-1]
    return words[1:] if len(words) > 1 and words[0].text in ("and", "but", "or") else words


def _anchor(token: "Parsed") -> "Parsed":
    while token.head.i != token.i and not _starts_idea(token):
        token = token.head
    return token


def _starts_idea(token: "Parsed") -> bool:
    if token.dep_ == "conj" and token.head.dep_ in ("amod", "compound", "nmod", "nummod"):
        return False
    is_phrase = token.dep_ in ("prep", "agent", "npadvmod", "xcomp") and token.head.pos_ in ("VERB", "AUX")
    if is_phrase and token.i == token.head.i + 1 and token.dep_ != "npadvmod":
        return False  # the verb needs it: "depend on bacteria"
    return token.dep_ in _OWN_IDEA or (is_phrase and token.right_edge.i > token.left_edge.i)


def coverage_of(words: list[Word], likeness: dict[Word, float]) -> float:
    span = COVERING_COSINE - UNRELATED_COSINE
    shares = [min(max((likeness[word] - UNRELATED_COSINE) / span, 0), 1) for word in words if word.is_content]
    return sum(shares) / len(shares) if shares else 0.0
