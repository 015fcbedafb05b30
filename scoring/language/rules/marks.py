"""Capitals, apostrophes and doubled words."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from scoring.language.dictionary import load_dictionary
from scoring.language.doubts import Doubt
from scoring.language.rules.clauses import REPORTING
from scoring.language.rules.tokens import change, is_countable, rewrite, tag_at, word_at
from scoring.text.function_words import FUNCTION_WORDS, word_set

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_MAY_REPEAT = word_set("""
    had that very really so no ha bye much many far long more again knock bang blah la tick go run her is do
    big yes please hey ho oh never ever in on to you it well round down up boom tap drip beep choo night
""")
_OWNERS = word_set("""
    friends parents mothers fathers sisters brothers mums moms dads teachers students peoples persons authors
    writers others kids neighbours neighbors cousins uncles aunts grandmas grandparents dogs cats
""")
_PREPOSITIONS = word_set("of with for on in by from to at")
_NAMES_TOO = word_set("i may will us a")
_AFTER_PLURAL = word_set("are were have do could should would who because that")


def extra_capitals(doc: "Doc") -> Iterator[Doubt]:
    text = doc.text  # spaCy joins it anew each time
    if any(mark in text for mark in ('"', ":", " '")):
        return  # speech and titles start with a capital
    for token in doc[1:-1]:
        if not token.is_title or token.lower_ not in FUNCTION_WORDS or token.lower_ in _NAMES_TOO:
            continue
        before = token.nbor(-1)
        follows_lower = before.is_lower or (before.text == "," and word_at(token, -2) != "")
        starts_title = any(later.is_title and later.text != "I" for later in doc[token.i + 1 : token.i + 4])
        is_speech = any(
            earlier.lemma_ in ("say", "ask", "shout", "dear", "Dear") for earlier in doc[: token.i]
        )
        is_pronoun_or_link = (
            token.tag_ in ("PRP", "PRP$", "DT", "IN", "CC", "EX", "WRB") and token.lower_ != "he"
        )
        if is_pronoun_or_link and follows_lower and not (starts_title or is_speech):
            message = "Is this the middle of a sentence? Does it need a capital letter?"
            yield change(token, [token.lower_], "extra_capital", message, 0.8)


def apostrophes(doc: "Doc") -> Iterator[Doubt]:
    for token in doc[:-1]:
        after = token.nbor()
        if after.text == "'s" and token.tag_ == "NN" and token.is_lower and _is_plain_plural(token):
            if plural := load_dictionary().inflect(token.lower_, "plural"):
                message = "Do you just mean more than one? Does it need an apostrophe?"
                yield rewrite(token, after, plural, "apostrophe", message, 0.82)
        elif token.lower_ == "it" and after.text == "'s" and _stands_for_its(token):
            yield rewrite(
                token, after, "its", "apostrophe", "Do you mean “it is”? If not, should this be “its”?", 0.85
            )
        elif token.lower_ in _OWNERS and _is_owner(token):
            owner = token.text[:-1]
            options = [f"{owner}'s"] if token.lower_ == "peoples" else [f"{owner}'s", f"{token}'"]
            message = "Does something belong to someone here? Does it need an apostrophe?"
            yield change(token, options, "apostrophe", message, 0.8)


def _stands_for_its(it: "Token") -> bool:
    """After a verb or a preposition and before a bare noun: "wagged it's tail"."""
    is_governed = tag_at(it, -1).startswith("VB") or word_at(it, -1) in _PREPOSITIONS
    is_noun = tag_at(it, 2) == "NNS" or is_countable(word_at(it, 2))
    return is_governed and is_noun and it.nbor(-1).lemma_ not in REPORTING | {"be"}


def _is_owner(noun: "Token") -> bool:
    after = noun.nbor()
    may_be_verb = after.tag_ == "NN" and not is_countable(after.lower_)  # "old friends gather"
    return after.pos_ == "NOUN" and noun.dep_ in ("compound", "poss", "nmod") and not may_be_verb


def _is_plain_plural(noun: "Token") -> bool:
    is_pronoun = noun.lower_ in FUNCTION_WORDS
    return not is_pronoun and word_at(noun, 2) in _AFTER_PLURAL and tag_at(noun, 2) != "NN"


def doubled_words(doc: "Doc") -> Iterator[Doubt]:
    for token in doc[:-1]:
        word, after = token.lower_, token.nbor()
        if not token.is_alpha or word != after.lower_ or not (after.is_lower or after.text == "I"):
            continue
        is_slip = word not in _MAY_REPEAT and token.pos_ not in ("ADJ", "ADV", "INTJ", "PROPN")
        is_doubled_to = word == "to" and tag_at(token, -1) not in ("VBD", "VBN")  # not "who I talked to to"
        is_chant = word in (word_at(token, -1), word_at(token, 2)) or word_at(after, 1) == "-"
        if (is_slip or is_doubled_to) and not is_chant:
            yield rewrite(token, after, token.text, "doubled", "Did you mean to write this word twice?", 0.93)
