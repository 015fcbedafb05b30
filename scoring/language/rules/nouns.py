"""Singular and plural, and articles."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from scoring.language.dictionary import load_dictionary
from scoring.language.doubts import Doubt, Proof
from scoring.language.rules.tokens import (
    change,
    children,
    insert,
    is_countable,
    rewrite,
    tag_at,
    widened,
    word_at,
)
from scoring.language.uncountable import UNCOUNTABLE
from scoring.language.word_pairs import load_word_pairs
from scoring.text.function_words import word_set

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

OTHER_NUMBER = Proof(margin=2.0)
MISSING_ARTICLE = Proof(share=0.4, also=("my", "your", "his", "her", "our", "their", "its", "this", "that"))
SET_PHRASE_ASSOCIATION = 1.3  # "by car", "in fact", "take part": met this often, they need no article

_SEVERAL = word_set("""
    many several few these those both various numerous two three four five six seven eight nine ten twelve
    twenty thirty fifty
""")
_SINGLE = word_set("a an every each another one")
_AMOUNTS = word_set("lot lots plenty number couple hundreds thousands millions kinds types all most some")
_NO_PLURAL = word_set("""
    people hundred thousand million billion dozen percent fish sheep deer staff police o'clock pm am p.m. a.m.
    half cent year
""")
_SAME_FOR_ONE = word_set("means series species news crossroads headquarters lots thanks maths physics")
_DETERMINING = word_set("""
    next last many much more most less few little enough such other several own former latter half only one
""")
_NO_ARTICLE_AFTER = word_set("kind kinds type types sort sorts form forms role title position post change")
_NEED_NO_ARTICLE = word_set("""
    today tomorrow yesterday tonight part one other bit lot thanks love fun mum mom dad mother father
    president captain chapter page number grade level step room line act scene source question half practice
    matter plan task conclusion summary email family case
""")
_VOWEL_SOUND = re.compile(
    r"(?!uni(?![mnd])|unani|us[eua]|ut[ieo]|ur[aie]|uk|ubi|ufo|eu|ewe|one\b|once)[aeiou]"
)
_SILENT_H = re.compile(r"hour|honest|honou?r|heir")
_EITHER_ARTICLE = re.compile(r"histor|herb|hotel|homage|unid")


def indefinite_article(word: str) -> str:
    return "an" if _VOWEL_SOUND.match(word) or _SILENT_H.match(word) else "a"


def noun_numbers(doc: "Doc") -> Iterator[Doubt]:
    dictionary = load_dictionary()
    for noun in doc:
        if noun.tag_ not in ("NN", "NNS") or not _ends_phrase(noun):
            continue
        word = noun.lower_
        counters = [child for child in noun.lefts if child.dep_ in ("det", "amod", "nummod")]
        several = [child for child in counters if _is_several(child)]
        single = [child for child in counters if child.lower_ in _SINGLE]
        if word in UNCOUNTABLE:
            yield from _uncountable(noun)
        elif noun.tag_ == "NN" and word not in _NO_PLURAL - {"year"} and dictionary.is_form(word, "singular"):
            cause = several[0].text if several and not single else _counted_by_phrase(noun)
            if cause and word_at(noun, 1) != "old":
                plural = "people" if word == "person" else dictionary.inflect(word, "plural")
                message = f"After “{cause}”, should this be “{{fix}}”, for more than one?"
                is_plain = word_at(noun, -1) in ("many", "several", "these", "few") and is_countable(word)
                yield change(noun, [plural], "noun_number", message, 0.88, None if is_plain else OTHER_NUMBER)
        elif noun.tag_ == "NNS" and word not in _SAME_FOR_ONE and not several:
            yield from _plural_after_singular(noun, counters, single)


def _ends_phrase(noun: "Token") -> bool:
    is_modifier = noun.dep_ in ("compound", "poss", "nmod", "amod") or word_at(noun, 1) in (
        "-",
        "'s",
        "'",
        "/",
    )
    return noun.is_lower and not is_modifier and not tag_at(noun, 1).startswith("NN")


def _is_several(token: "Token") -> bool:
    is_small_number = token.text.isdecimal() and len(token) < 3 and int(token.text) > 1
    return (
        (token.lower_ in _SEVERAL or is_small_number) and word_at(token, 1) != "-" and token.i < token.head.i
    )


def _counted_by_phrase(noun: "Token") -> str:
    """ "One of my friend" and "a lot of car"."""
    if noun.dep_ != "pobj" or noun.head.lower_ != "of":
        return ""
    amount = word_at(noun.head, -1)
    is_bare = not children(noun, "det", "poss")
    if amount == "one" or (amount in _AMOUNTS and is_bare and is_countable(noun.lower_)):
        return "" if noun.lower_ in ("family", "kind", "team", "group", "class") else f"{amount} of"
    return ""


def _plural_after_singular(noun: "Token", counters: list["Token"], single: list["Token"]) -> Iterator[Doubt]:
    if any(child.like_num and child.lower_ != "one" for child in counters):
        return
    first = counters[0] if counters else noun
    if first.lower_ in ("this", "that") and first.dep_ == "det":
        plural = "these" if first.lower_ == "this" else "those"
        message = f"“{noun}” means more than one. Should this be “{{fix}}”?"
        if word_at(noun, 1) not in ("to", "that", "with") or first.i:  # "This links to ..." is a clause
            yield widened(change(first, [plural], "noun_number", message, 0.88, OTHER_NUMBER), noun)
    elif first.lower_ == "much":
        yield change(first, ["many"], "word_choice", f"You can count “{noun}”. Should this be “many”?", 0.88)
    elif single and word_at(single[0], 1) not in ("lot", "few", "couple", "little", "hundred", "thousand"):
        singular = "person" if noun.lower_ == "people" else load_dictionary().inflect(noun.lower_, "singular")
        message = f"“{single[0]}” means just one. Should this be “{{fix}}”?"
        doubt = change(noun, [singular], "noun_number", message, 0.86, OTHER_NUMBER)
        yield widened(doubt, single[0])


def _uncountable(noun: "Token") -> Iterator[Doubt]:
    first = noun.left_edge
    if word_at(noun, -1) == "many":
        message = f"You cannot count “{noun}”. Should this be “much”?"
        yield change(noun.nbor(-1), ["much"], "word_choice", message, 0.88)
    elif (
        first.lower_ in ("a", "an")
        and noun.i - first.i < 3
        and word_at(first, 1) not in ("lot", "little", "bit")
    ):
        message = f"You cannot count “{noun}”. Do you need “{first}”?"
        yield rewrite(first, noun, noun.doc[first.i + 1 : noun.i + 1].text, "article", message, 0.86)


def articles(doc: "Doc") -> Iterator[Doubt]:
    for token in doc:
        if token.text in ("a", "an") or (token.i == 0 and token.text in ("A", "An")):
            yield from _a_or_an(token)
        elif token.tag_ == "NN" and _ends_phrase(token):
            yield from _missing_article(token)


def _a_or_an(article: "Token") -> Iterator[Doubt]:
    word = word_at(article, 1)
    is_plain_word = len(word) > 2 and word in load_dictionary() and not article.nbor().is_upper
    if not is_plain_word or _EITHER_ARTICLE.match(word) or not article.whitespace_:
        return
    right = indefinite_article(word)
    if right != article.lower_ and tag_at(article, 1).startswith(("NN", "JJ", "RB", "VBN")):
        sound = "a vowel sound" if right == "an" else "a consonant sound"
        message = f"“{article.nbor()}” starts with {sound}. Should this be “{right}”?"
        yield widened(change(article, [right], "article", message, 0.95), article.nbor())


def _missing_article(noun: "Token") -> Iterator[Doubt]:
    first = noun
    while first.i and _modifies(first.nbor(-1), noun):
        first = first.nbor(-1)
    phrase = noun.doc[first.i : noun.i + 1]
    if (
        noun.dep_ not in ("dobj", "pobj", "attr", "acomp", "nsubj", "nsubjpass")
        or children(noun, "det", "poss", "nummod", "predet", "conj")
        or tag_at(first, -1) not in ("", "IN", "TO", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", ",", "RP")
        or (word_at(first, -1) == "of" and word_at(first, -2) in _NO_ARTICLE_AFTER | _AMOUNTS)
        or word_at(first, -1) in ("by", "per", "from", "via", "without", "called", "named")
        or tag_at(noun, 1) in ("CD", "``")
        or _DETERMINING.intersection(token.lower_ for token in phrase)
        or noun.lower_ in _NEED_NO_ARTICLE
        or any(token.tag_.startswith("NNP") or token.text[0] == "@" for token in phrase)
        or not is_countable(noun.lower_, described=first.tag_ == "JJ")
    ):
        return
    if (
        first == noun
        and load_word_pairs().association(word_at(noun, -1), noun.lower_) > SET_PHRASE_ASSOCIATION
    ):
        return
    if load_dictionary().is_form(noun.lower_, "base") and tag_at(noun, -1) == "NN":
        return  # probably the verb, misread: "people in big city struggle"
    message = f"Does “{phrase.text.lower()}” need a word such as “a” or “the” before it?"
    options = [indefinite_article(first.lower_), "the"]
    yield widened(insert(first, options, "article", message, 0.8, MISSING_ARTICLE), noun)


def _modifies(token: "Token", noun: "Token") -> bool:
    return noun.is_ancestor(token) and token.dep_ in ("amod", "compound", "advmod")
