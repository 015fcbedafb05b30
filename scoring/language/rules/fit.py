"""A real word where a near one fits far better. Word pairs pick the suspects, and the model judges them."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from scoring.language.dictionary import load_dictionary
from scoring.language.doubts import MEANT, Doubt, Proof
from scoring.language.rules.tokens import change, word_at
from scoring.language.word_pairs import BREAK, load_word_pairs, pair_form
from scoring.text.function_words import FUNCTION_WORDS, word_set
from scoring.text.spelling import SOUNDS_LIKE

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

# The nats by which word pairs must prefer another word before the model is asked, and what it must then say.
PREPOSITION_GAIN, PREPOSITION = 1.5, Proof(margin=4.0, share=0.5)
CONFUSED_GAIN, CONFUSED = 1.0, Proof(margin=5.0, share=0.02)
FORM_GAIN, FORM = 2.0, Proof(margin=5.0, share=0.03)
FREQUENCY_WEIGHT = 0.5  # below 1, or every uncommon word would be a suspect
LEAST_ZIPF = 3.3  # of a word offered in another's place

_PREPOSITIONS = word_set("in on at to for of with from about by into during since than as")
_CONFUSED = (
    "there/their/they loose/lose/lost though/thought/through/tough then/than/them that/than there/these "
    "accept/except/expect advice/advise life/live/leave lives/leaves living/leaving belief/believe "
    "choose/chose/choice thing/think things/thinks bought/brought costumer/customer costumers/customers "
    "lend/borrow rise/raise feel/fill/fell felt/fell filling/feeling safe/save prize/price prizes/prices "
    "hard/hardly were/we want/went/wont now/know/no/not an/and/any as/has/us is/it/if/in his/is/he "
    "or/of you/your our/are/out the/they/them every/very/ever whit/white which/with who/how "
    "tree/three tow/two quit/quite sit/seat seem/seen/see been/being/bean site/sight/side "
    "staff/stuff dairy/diary trail/trial angle/angel collage/college later/latter/letter "
    "personal/personnel sweet/sweat fist/first fried/friend tried/tired world/word/would work/walk "
    "wander/wonder except/expect lessen/lesson heat/hit bad/bed cause/because less/fewer "
    "say/tell said/told says/tells do/make did/made doing/making does/makes done/made "
    "learn/teach good/well who/which what/that/which other/others/another fun/funny too/also/either "
    "my/me/may mine/my whose/who since/sense were/was men/man woman/women this/these had/have"
)
_ENDINGS = (
    "/ly y/ily le/ly /ally /ful y/iful /al e/al /ness y/iness ce/t cy/t /y e/y /ous /ment /ion e/ion e/ation "
    "/ation y/ic y/ical ic/ical ion/ive /ity e/ity /ance /ence /able ty/ ed/ing"
)
_FORM_MESSAGES = {
    "verb_form": "Is this the right form of the verb? Could it be “{fix}”?",
    "noun_number": "One, or more than one? Should this be “{fix}”?",
    "word_form": "Is this the right form of the word? Could it be “{fix}”?",
}


def _confusions() -> dict[str, set[str]]:
    groups = [*(group.split("/") for group in _CONFUSED.split()), *SOUNDS_LIKE.values()]
    confusions: dict[str, set[str]] = {}
    for group in groups:
        for word in group:
            confusions.setdefault(word, set()).update(other for other in group if other != word)
    return confusions


_CONFUSIONS = _confusions()


def misfits(doc: "Doc") -> Iterator[Doubt]:
    for token in doc:
        word = token.lower_
        is_whole_word = token.is_alpha and not {"-", "n't"}.intersection(
            (word_at(token, -1), word_at(token, 1))
        )
        if not is_whole_word or not (token.is_lower or token.i == 0) or word_at(token, 1).startswith("'"):
            continue
        if word in _PREPOSITIONS and token.tag_ != "TO" and _gain(token, _PREPOSITIONS) >= PREPOSITION_GAIN:
            message = "Would “{fix}” fit better here?"
            yield change(token, sorted(_PREPOSITIONS - {word}), "preposition", message, 0.8, PREPOSITION)
        if _gain(token, _CONFUSIONS.get(word, ())) >= CONFUSED_GAIN:
            yield change(token, sorted(_CONFUSIONS[word]), "confused", MEANT, 0.84, CONFUSED)
        for rule, others in _other_forms(word):
            if _gain(token, others) >= FORM_GAIN:
                yield change(token, others, rule, _FORM_MESSAGES[rule], 0.78, FORM)


def _gain(token: "Token", others: Iterable[str]) -> float:
    pairs, dictionary = load_word_pairs(), load_dictionary()
    before, after = (pair_form(word_at(token, offset) or BREAK) for offset in (-1, 1))

    def score(word: str) -> float:
        return pairs.cohesion((before, word, after)) + FREQUENCY_WEIGHT * math.log(10) * dictionary.zipf(word)

    return max((score(word) for word in others if word != token.lower_), default=-math.inf) - score(
        token.lower_
    )


@lru_cache(20_000)
def _other_forms(word: str) -> tuple[tuple[str, tuple[str, ...]], ...]:
    if word in FUNCTION_WORDS or len(word) < 2:
        return ()
    dictionary = load_dictionary()
    swaps = [pair.split("/") for pair in _ENDINGS.split()]
    derived = {
        word.removesuffix(old) + new
        for pair in swaps
        for old, new in (pair, pair[::-1])
        if word.endswith(old) and len(word) - len(old) > 3
    }
    verbs, nouns = (
        {form for forms in dictionary.forms_of(word, kind).values() for form in forms}
        for kind in ("verb", "noun")
    )
    groups = {"noun_number": nouns, "verb_form": verbs - nouns, "word_form": derived - verbs - nouns}
    common = {
        rule: tuple(sorted(other for other in others - {word} if dictionary.zipf(other) >= LEAST_ZIPF))
        for rule, others in groups.items()
    }
    return tuple((rule, others) for rule, others in common.items() if others)
