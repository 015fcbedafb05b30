"""A real word where a near one fits far better. Word pairs pick the suspects, and the model judges them."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from scoring.language.dictionary import load_dictionary
from scoring.language.doubts import MEANT, Doubt, Proof
from scoring.language.rules.tokens import SUBJECTS, change, children, insert, tag_at
from scoring.language.spelling.readings import commoner_twins
from scoring.language.word_pairs import BREAK, load_word_pairs, pair_form
from scoring.text.function_words import FUNCTION_WORDS, word_set
from scoring.text.spelling import SOUNDS_LIKE

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

# The nats by which word pairs must prefer another word before the model is asked, and what it must then say.
PREPOSITION_GAIN, PREPOSITION = 1.8, Proof(margin=4.5, share=0.4)
SMALL_WORD_GAIN = 3.2  # "that", "is" and "in" are everywhere, so they are asked about less readily
CONFUSED_GAIN, CONFUSED = 1.0, Proof(margin=5.0, share=0.02)
BEFORE_NOUN = Proof(margin=3.0)
FORM_GAIN, FORM = 1.8, Proof(margin=4.6, share=0.01)
TWIN_GAIN, TWIN = 2.5, Proof(margin=6.0, share=0.002)
MISSING_GAIN, MISSING = 0.8, Proof(share=0.65)
SET_PHRASE_COUNT = 10  # edited text has "in conclusion" this often, so nothing is missing from it
AT_HOME = 3.0  # a word so strongly tied to its neighbours is not doubted
FREQUENCY_WEIGHT = 1.15  # nats for each tenfold: half the true figure, or every rare word would be a suspect
COMMON_ZIPF = 4.5  # a word this common is doubted only if it is listed as confused
LEAST_ZIPF = 3.3  # of a word offered in another's place

_PREPOSITIONS = word_set("in on at to for of with from about by into during since")
_SMALL_WORDS = {
    "preposition": _PREPOSITIONS,
    "article": word_set("a an the"),
    "missing_word": word_set("it is are be"),
}
_CONFUSED = (
    "there/their/they loose/lose/lost though/thought/through/tough then/than/them that/than "
    "accept/except/expect advice/advise life/live/leave lives/leaves living/leaving belief/believe "
    "choose/chose/choice thing/think things/thinks bought/brought costumer/customer costumers/customers "
    "lend/borrow rise/raise feel/fill/fell felt/fell filling/feeling safe/save prize/price prizes/prices "
    "hard/hardly were/we want/went/wont now/know/no/not an/and/any as/has/us is/it/if/in his/is "
    "or/of you/your our/are/out the/they/them every/very/ever whit/white which/with who/how "
    "tree/three tow/two quit/quite sit/seat seem/seen/see been/being/bean site/sight/side "
    "staff/stuff dairy/diary trail/trial angle/angel collage/college later/latter/letter "
    "personal/personnel sweet/sweat fist/first fried/friend tried/tired world/word/would work/walk "
    "wander/wonder except/expect lessen/lesson heat/hit bad/bed cause/because less/fewer "
    "say/tell said/told says/tells do/make did/made doing/making does/makes done/made "
    "learn/teach good/well what/that other/others/another fun/funny too/also/either "
    "my/me/may mine/my whose/who since/sense were/was men/man woman/women this/these"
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
    words = [BREAK, *(pair_form(token.lower_) for token in doc), BREAK]
    for token in doc:
        before, word, after = place = words[token.i : token.i + 3]
        is_whole_word = token.is_alpha and before != "-" and after not in ("-", "n't") and after[0] != "'"
        if not is_whole_word or not (token.is_lower or token.i == 0):
            continue
        is_small = word in FUNCTION_WORDS and word not in SOUNDS_LIKE
        if word == "there" and tag_at(token, 1) in ("NN", "NNS"):
            yield change(
                token,
                ["their"],
                "confused",
                "Does this mean “belonging to them”? Did you mean “{fix}”?",
                0.9,
                BEFORE_NOUN,
            )
        elif _gain(place, _CONFUSIONS.get(word, ())) >= (SMALL_WORD_GAIN if is_small else CONFUSED_GAIN):
            yield change(token, sorted(_CONFUSIONS[word]), "confused", MEANT, 0.84, CONFUSED)
        if load_word_pairs().cohesion(place) >= AT_HOME:
            continue
        least_gain = PREPOSITION_GAIN if token.head.i == token.i - 1 else SMALL_WORD_GAIN
        if word in _PREPOSITIONS and token.tag_ != "TO" and _gain(place, _PREPOSITIONS) >= least_gain:
            message = "Would “{fix}” fit better here?"
            yield change(token, sorted(_PREPOSITIONS), "preposition", message, 0.8, PREPOSITION)
        if 0 < load_dictionary().zipf(word) < COMMON_ZIPF and _gain(place, commoner_twins(word)) >= TWIN_GAIN:
            yield change(token, commoner_twins(word), "confused", MEANT, 0.82, TWIN)
        if before.isalpha():
            yield from _missing_before(token, before)
        for rule, others in _other_forms(word):
            is_tense = (
                rule == "verb_form" and token.tag_ in ("VBD", "VBZ", "VBP") and children(token, *SUBJECTS)
            )
            if not is_tense and _gain(place, others) >= FORM_GAIN:
                yield change(token, others, rule, _FORM_MESSAGES[rule], 0.78, FORM)


def _missing_before(token: "Token", before: str) -> Iterator[Doubt]:
    pairs, after = load_word_pairs(), token.lower_
    as_written = pairs.association(before, after)
    if as_written > 0 or pairs.together(before, after) >= SET_PHRASE_COUNT:
        return
    for rule, small_words in _SMALL_WORDS.items():
        gains = {
            word: pairs.association(before, word)
            + pairs.association(word, after)
            + pairs.log_share(word)
            - as_written
            for word in sorted(small_words)
        }
        if max(gains.values()) >= MISSING_GAIN:
            options = [word for word, gain in gains.items() if gain > -MISSING_GAIN]
            yield insert(token, options, rule, "Is “{fix}” missing here?", 0.77, MISSING)


def _gain(place: list[str], others: Iterable[str]) -> float:
    """How much likelier the best of the others is than the middle word, between its two neighbours."""
    association, zipf = load_word_pairs().association, load_dictionary().zipf
    before, written, after = place

    def score(word: str) -> float:
        return association(before, word) + association(word, after) + FREQUENCY_WEIGHT * zipf(word)

    return max((score(word) for word in others if word != written), default=-math.inf) - score(written)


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
