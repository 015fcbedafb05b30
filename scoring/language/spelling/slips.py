"""The words of a sentence that may be wrong in themselves, each with its possible readings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from scoring.language.dictionary import Word, load_dictionary
from scoring.language.spelling.readings import NAME_COST, SET_PAIR_COST, Reading, zipf_of
from scoring.language.spelling.vocabulary import Vocabulary
from scoring.language.uncountable import UNCOUNTABLE
from scoring.text.function_words import word_set
from scoring.text.language import LONGEST_WORD, word_kind
from scoring.text.lexicon import load_lexicon, load_rare_words

# A word with no reading this cheap is more likely a term or a loan word than a misspelling.
MOST_COST = 8.5
MOST_COST_A_LETTER = 0.4  # a long word can go further wrong and still be recognised
DOUBTFUL_COST = 5.5  # the limit for a word that may be right: a name, a rare word, one used again and again
TERM_COST = 3.5  # the limit for a word that others write too, though the dictionary lacks it
NAME_LETTERS = 8  # in mid-sentence, a shorter word with a capital is taken for a name
EVERYDAY_ZIPF = 3.5

_LETTERS = re.compile(
    r"(?<![\w@#&'\u0300-\u036f\u00ad])'?([A-Za-z]+(?:'[A-Za-z]+)*+)(?![\w@\u0300-\u036f\u00ad])"
)
_CLITIC = re.compile(r"'(?:s|ll|d|ve|re|t)$")
_PREFIX = re.compile(r"^(?:re(?=[^aeiouclmp]|off)|co(?=[^lmnr])|non|eco|anti|micro|cyber|multi|super|mini)")
_CALENDAR_OR_LANGUAGE = re.compile(
    r"day$|uary$|(?:em|cto)ber$|lish$|anish$|ese$|tmas$|merican|talian|uropean|French"
)
_CONTRACTIONS = {
    written.replace("'", "").lower(): written
    for written in """
        aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't mustn't shouldn't wasn't
        weren't won't wouldn't I'm I've he's she's that's there's what's who's here's they're they've they'll
        you're you've you'll you'd we've it'll would've could've should've o'clock
    """.split()
}
_SHORT_FORMS = dict(
    pair.split(":")
    for pair in (
        "u:you ur:your tho:though thru:through ect:etc cos:because cuz:because nite:night wot:what luv:love"
    ).split()
)
_LEFT_ALONE = word_set("""
    n't gonna wanna gotta kinda okay ok tv dvd pc lol hmm shh ugh aah ahh haha yay eg ie don'ts nan nana mam
    momma donut donuts ebook ebooks lockdown wellbeing gameplay snuck max mafia
""")

Suspicion = tuple[tuple[Reading, ...], bool]  # the readings, and whether the word may yet be right
_RIGHT: Suspicion = ((), False)


@dataclass(frozen=True)
class Slip:
    start: int
    end: int
    readings: tuple[Reading, ...]
    may_be_right: bool = False  # a rare word or a name: the sentence must bear a reading out


def find_slips(sentence: str, vocabulary: Vocabulary, *, in_capitals: bool) -> Iterator[Slip]:
    """A sentence that was `in_capitals` comes in lower case, so nothing marks its names."""
    for found in _LETTERS.finditer(sentence):
        written, (start, end) = found[1], found.span(1)
        before, after = sentence[:start], sentence[end:]
        word = written.lower()
        is_plain_case = written.islower() or written == written.capitalize()
        if not is_plain_case or word in _LEFT_ALONE or after.startswith(" n't") or len(word) > LONGEST_WORD:
            continue
        if fixed := _fixed_reading(written, before, after):
            yield Slip(start, end, (fixed,), may_be_right=word in ("u", "cos"))
            continue
        if word not in load_dictionary() and not word.endswith("n't"):
            word = _CLITIC.sub("", word)
        is_clipped = before.endswith("'") and len(word) < 4  # 'em, 'til
        is_drawn_out = re.search(r"(.)\1\1", word)  # "sooo" is written on purpose
        if word in vocabulary.accepted or len(word) < 2 or is_clipped or is_drawn_out:
            continue
        if entry := load_dictionary().words.get(word):
            is_as_written = written.islower() and not (in_capitals and entry.written != word)
            readings, may_be_right = _of_listed(word, entry, vocabulary, is_as_written, starts=not before)
        elif written.islower():
            readings, may_be_right = _of_unlisted(word, vocabulary)
        else:
            readings, may_be_right = _of_capitalised(word, before, after, vocabulary)
        if in_capitals and not entry:  # it may be a name
            readings = _within(MOST_COST, _everyday(tuple(one for one in readings if one.word.islower())))
            may_be_right = len(word) < NAME_LETTERS
        is_part = before.endswith("-") or after.startswith("-")
        if readings and not (is_part and len(word) < 4):
            yield Slip(start, start + len(word), readings, may_be_right)


def _fixed_reading(written: str, before: str, after: str) -> Reading | None:
    word, starts = written.lower(), not before.strip(' "')
    if written in ("i", "i'm", "i've", "i'll", "i'd"):
        is_numeral = re.match(r"\)|\.\w|-| ?=", after) or (starts and after[:1] == ".")
        is_letter = before.endswith(("-", "letter "))
        return None if is_numeral or is_letter else Reading(written.capitalize(), 0.0, "capital_i")
    if word in _CONTRACTIONS and (written.islower() or starts or word in ("im", "ive")):
        return Reading(_CONTRACTIONS[word], 0.0, "apostrophe")
    if word in ("our's", "your's", "her's", "their's"):
        return Reading(word.replace("'", ""), 0.0)
    if written in _SHORT_FORMS and before[-1:] in ("", " ") and after[:1] not in ("-", "("):
        return Reading(_SHORT_FORMS[written], 0.0)
    return None


def _of_listed(word: str, entry: Word, vocabulary: Vocabulary, is_lower: bool, *, starts: bool) -> Suspicion:
    if vocabulary.is_other_variety(word) and (is_lower or starts):
        return vocabulary.in_own_variety(word), False
    if not is_lower:
        return _RIGHT
    if word[:-1] in UNCOUNTABLE and word.endswith("s") and entry.zipf < 3 and word != "breads":
        return (Reading(word[:-1], 0.0, "noun_number"),), False
    if entry.written.istitle() and entry.sounds and len(word) > 3:
        return vocabulary.readings(word), False  # "london": the name is among the readings
    if entry.sounds or (entry.zipf >= EVERYDAY_ZIPF and entry.written == word and len(word) > 2):
        return _RIGHT
    # An abbreviation or a very rare word, such as "wether".
    return _within(DOUBTFUL_COST, _everyday(vocabulary.readings(word))), True


def _of_unlisted(word: str, vocabulary: Vocabulary) -> Suspicion:
    if word_kind(word) == "mashed" and len(word) > NAME_LETTERS:
        return _RIGHT
    readings = vocabulary.readings(word)
    stem = _PREFIX.sub("", word)
    is_coined = stem != word and len(stem) > 4 and stem in load_dictionary()
    if is_coined or word in load_rare_words() or word in load_lexicon():
        return _within(
            TERM_COST, tuple(one for one in readings if " " not in one.word or one.cost < 2)
        ), False
    limit = DOUBTFUL_COST if word in vocabulary.repeated else MOST_COST + MOST_COST_A_LETTER * len(word)
    return _within(limit, readings), False


def _of_capitalised(word: str, before: str, after: str, vocabulary: Vocabulary) -> Suspicion:
    """ "Febuary" and a sentence's first "Becuase" are mended, but "Danil" is not made "Daniel"."""
    if re.match(r" [A-Z][a-z]", after) or word in load_rare_words():
        return _RIGHT
    starts = not before.strip(" \"'(")
    may_be_common = starts or (len(word) >= NAME_LETTERS and not re.search(r"[A-Z][a-z]+\.? $", before))
    readings = tuple(
        reading if reading.word.islower() else replace(reading, cost=reading.cost - NAME_COST)
        for reading in _everyday(vocabulary.readings(word))
        if (may_be_common if reading.word.islower() else _CALENDAR_OR_LANGUAGE.search(reading.word))
    )
    is_calendar = any(not reading.word.islower() for reading in readings[:1])
    limit = DOUBTFUL_COST if starts or is_calendar else TERM_COST
    is_plain_slip = starts and bool(_within(SET_PAIR_COST, readings)) and " " in readings[0].word  # "Infact"
    return _within(limit + MOST_COST_A_LETTER * max(len(word) - NAME_LETTERS, 0), readings), not is_plain_slip


def _within(limit: float, readings: tuple[Reading, ...]) -> tuple[Reading, ...]:
    return readings if any(reading.cost <= limit for reading in readings) else ()


def _everyday(readings: tuple[Reading, ...]) -> tuple[Reading, ...]:
    return tuple(reading for reading in readings if zipf_of(reading.word) >= EVERYDAY_ZIPF)
