"""What every rule needs: a token's neighbours and kind, and ways to state a doubt about it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from scoring.language.dictionary import load_dictionary
from scoring.language.doubts import Doubt, Proof
from scoring.language.results import MOST_WORDS
from scoring.language.uncountable import UNCOUNTABLE
from scoring.language.word_pairs import load_word_pairs
from scoring.text.function_words import word_set

if TYPE_CHECKING:
    from spacy.tokens import Token

BE = word_set("am is are was were be been being 'm 're")
HAVE = word_set("have has had having 've")
DO = word_set("do does did")
SUBJECT_PRONOUNS = word_set("i you he she it we they")
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
# Adverbs that may stand between a helping verb and its main verb.
_BETWEEN_VERBS = word_set("not n't never also always really just only even still often already ever probably")

DESCRIBED_BARE_RATIO = 0.7  # of uses without a determiner to uses with "a"
LEAST_NOUN_USES = 6  # to say anything of a noun's habits
COUNTABLE_BARE_SHARE = 0.12  # "car" stands without a determiner in 1% of its uses, "school" in 27%


def word_at(token: "Token", offset: int) -> str:
    """The lower-case word so many places away, or nothing past either end."""
    at = token.i + offset
    return token.doc[at].lower_ if 0 <= at < len(token.doc) else ""


def tag_at(token: "Token", offset: int) -> str:
    at = token.i + offset
    return token.doc[at].tag_ if 0 <= at < len(token.doc) else ""


def next_main(token: "Token") -> "Token | None":
    """The next token that is not "not" or a small adverb."""
    doc, at = token.doc, token.i + 1
    while at < len(doc) and doc[at].lower_ in _BETWEEN_VERBS:
        at += 1
    return doc[at] if at < len(doc) else None


def children(token: "Token", *relations: str) -> list["Token"]:
    return [child for child in token.children if child.dep_ in relations]


def finite_verb(verb: "Token") -> "Token":
    """The word that carries a clause's tense: "has" in "has been eaten"."""
    helpers = [child for child in children(verb, "aux", "auxpass") if child.i < verb.i]
    return helpers[0] if helpers else verb


def is_countable(noun: str, *, described: bool = False) -> bool:
    """Whether the noun, in the singular, nearly always has a determiner.

    One that is `described` cannot be part of a set phrase ("in town", but "in a small town").
    """
    indefinite, definite, bare = load_word_pairs().noun_uses(noun)
    uses = indefinite + definite + bare
    return (
        uses >= LEAST_NOUN_USES
        and bare
        <= max(
            min(COUNTABLE_BARE_SHARE * uses, indefinite / 4), described * DESCRIBED_BARE_RATIO * indefinite
        )
        and noun not in UNCOUNTABLE
        and load_dictionary().inflect(noun, "plural") not in ("", noun)
    )


def span_of(first: "Token", last: "Token") -> tuple[int, int]:
    """From one token to another, taking in the rest of a contraction such as "don't"."""
    doc = first.doc
    if (first.i and first.lower_[0] == "'") or first.lower_ == "n't":
        first = doc[first.i - 1] if not doc[first.i - 1].whitespace_ else first
    if not last.whitespace_ and word_at(last, 1) in ("n't", "'s", "'m", "'re", "'ve", "'ll", "'d", "not"):
        last = doc[last.i + 1]
    return first.idx, last.idx + len(last)


def widened(doubt: Doubt, token: "Token") -> Doubt:
    """Takes in the other word that the mistake may be in, when it is near enough."""
    start, end = span_of(token, token)
    wider = (min(start, doubt.span[0]), max(end, doubt.span[1]))
    is_short = len(token.doc.text[slice(*wider)].split()) <= MOST_WORDS
    return replace(doubt, span=wider) if is_short else doubt


def change(
    token: "Token",
    options: Iterable[str],
    rule: str,
    message: str,
    sureness: float,
    proof: Proof | None = None,
) -> Doubt:
    """A doubt about one word."""
    others = tuple(dict.fromkeys(option for option in options if option and option != token.text))
    slot = (token.idx, token.idx + len(token))
    return Doubt(span_of(token, token), slot, others, rule, message, sureness, proof)


def rewrite(first: "Token", last: "Token", option: str, rule: str, message: str, sureness: float) -> Doubt:
    """A doubt about several words, which the model cannot judge."""
    slot = (first.idx, last.idx + len(last))
    return Doubt(span_of(first, last), slot, (option,), rule, message, sureness)


def insert(
    token: "Token",
    options: Iterable[str],
    rule: str,
    message: str,
    sureness: float,
    proof: Proof | None = None,
) -> Doubt:
    """A word may be missing before this one. The hint covers the words on both sides of the gap."""
    first = token.nbor(-1) if word_at(token, -1)[-1:].isalpha() else token
    return Doubt(
        span_of(first, token), (token.idx, token.idx), tuple(options), rule, message, sureness, proof
    )
