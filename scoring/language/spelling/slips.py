"""The words of a sentence that may be wrong in themselves, each with its possible readings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from scoring.language.dictionary import load_dictionary
from scoring.language.results import Spelling
from scoring.language.rules.tokens import UNCOUNTABLE
from scoring.language.spelling.readings import NAME_COST, Reading, cost_of, readings_of, zipf_of
from scoring.language.spelling.unsuitable import is_unsuitable
from scoring.text.function_words import word_set
from scoring.text.language import LONGEST_WORD, word_kind
from scoring.text.lexicon import load_rare_words
from scoring.text.sounds import by_ear
from scoring.text.spelling import Speller

# A word with no reading this cheap is more likely a term or a loan word than a misspelling.
MOST_COST = 9.0
MOST_COST_A_LETTER = 0.4  # a long word can go further wrong and still be recognised
TERM_COST = 3.5  # the limit for a word that others write too, though the dictionary lacks it
CAPITALISED_COST = 5.0  # the limit for a word that may be a name
NAME_LETTERS = 6  # in mid-sentence, a shorter word with a capital is always taken for a name
EVERYDAY_ZIPF = 4.0
RARE_ZIPF = 3.0  # a real word this rare, such as "wether", may be a slip for a common one
TASK_ALLOWANCE = 2.0  # nats: the pupil has just read the task's words

_LETTERS = re.compile(
    r"(?<![\w@#&'\u0300-\u036f\u00ad])'?([A-Za-z]+(?:'[A-Za-z]+)*)(?![\w@\u0300-\u036f\u00ad])"
)
_CLITIC = re.compile(r"'(?:s|ll|d|ve|re)$")
_CONTRACTIONS = {
    written.replace("'", "").lower(): written
    for written in """
        aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't mustn't shouldn't wasn't weren't
        won't wouldn't I'm I've he's she's that's there's what's who's here's they're they've they'll you're
        you've you'll you'd we've it'll would've could've should've o'clock
    """.split()
}
_SHORT_FORMS = {
    "u": "you",
    "ur": "your",
    "tho": "though",
    "thru": "through",
    "ect": "etc",
    "wether": "whether",
}
_LEFT_ALONE = word_set("n't gonna wanna gotta kinda okay ok tv dvd pc lol hmm shh ugh aah ahh haha yay eg ie")


@dataclass(frozen=True)
class Slip:
    start: int
    end: int
    readings: tuple[Reading, ...]
    may_be_right: bool = False  # a rare word or a name: the sentence must bear the reading out


@dataclass(frozen=True)
class Vocabulary:
    """What is right in this essay, beyond the dictionary."""

    accepted: frozenset[str]  # the task's words and the essay's names, in lower case
    task_speller: Speller
    spelling: Spelling


def find_slips(sentence: str, vocabulary: Vocabulary, *, in_capitals: bool) -> tuple[Slip, ...]:
    return tuple(_slips(sentence, vocabulary, in_capitals))


def _slips(sentence: str, vocabulary: Vocabulary, in_capitals: bool) -> Iterator[Slip]:
    dictionary = load_dictionary()
    for found in _LETTERS.finditer(sentence):
        written, (start, end) = found[1], found.span(1)
        before, after = sentence[:start], sentence[end:]
        word = written.lower()
        if _is_small_i(written, before, after):
            yield Slip(start, end, (Reading(written.capitalize(), 0.0, "capital_i"),))
            continue
        is_plain_case = written.islower() or written == written.capitalize()
        if not is_plain_case or word in _LEFT_ALONE or after.startswith(" n't") or len(word) > LONGEST_WORD:
            continue
        if word in _CONTRACTIONS and (written.islower() or not before.strip(' "') or word in ("im", "ive")):
            yield Slip(start, end, (Reading(_CONTRACTIONS[word], 0.0, "apostrophe"),))
            continue
        if word not in dictionary and _CLITIC.search(word):
            word = _CLITIC.sub("", word)
            end = start + len(word)
        if word in vocabulary.accepted or (found[0][0] == "'" and len(word) < 4):
            continue
        if word in _SHORT_FORMS and written.islower() and before[-1:] in ("", " ") and after[:1] != "-":
            yield Slip(start, end, (Reading(_SHORT_FORMS[word], 0.0),), may_be_right=len(word) == 1)
        elif len(word) > 1 and not re.search(r"(.)\1\1", word):  # "sooo" is written on purpose
            readings, may_be_right = _readings(written, word, before, after, vocabulary, in_capitals)
            if readings:
                yield Slip(start, end, readings, may_be_right)


def _is_small_i(written: str, before: str, after: str) -> bool:
    is_numeral_or_letter = re.match(r"\)|\.\w|-| ?=", after) or before.endswith(("-", ".i", "letter "))
    return (
        written in ("i", "i'm", "i've", "i'll", "i'd")
        and not is_numeral_or_letter
        and bool(before or after[:1] != ".")
    )


def _readings(
    written: str, word: str, before: str, after: str, vocabulary: Vocabulary, in_capitals: bool
) -> tuple[tuple[Reading, ...], bool]:
    entry = load_dictionary().words.get(word)
    has_capital = not written.islower()
    if entry:
        is_other_variety = vocabulary.spelling != "any" and entry.variety not in ("", vocabulary.spelling)
        if is_other_variety and not (has_capital and before):
            return _in_variety(word, vocabulary.spelling), False
        if word.removesuffix("s") in UNCOUNTABLE and entry.zipf < RARE_ZIPF + 0.5 and word not in UNCOUNTABLE:
            return (Reading(word[:-1], 0.0, "noun_number"),), False
        is_lowered_name = entry.written.istitle() and not has_capital and not in_capitals
        if (
            has_capital
            or (entry.zipf >= RARE_ZIPF and not is_lowered_name and len(word) > 2)
            or (entry.sounds and not is_lowered_name)
        ):
            return (), False
        if not is_lowered_name:
            return _everyday(_likely(word, vocabulary, CAPITALISED_COST)), True
    if has_capital:
        is_mid_sentence = bool(before.strip(" \"'("))
        if re.match(r" [A-Z][a-z]", after) or (is_mid_sentence and len(word) < NAME_LETTERS):
            return (), False
        limit = (
            TERM_COST if is_mid_sentence else CAPITALISED_COST + MOST_COST_A_LETTER * max(len(word) - 5, 0)
        )
        return _everyday(_likely(word, vocabulary, limit, has_capital=True)), True
    if word_kind(word) == "mashed" and len(word) > NAME_LETTERS:
        return (), False
    is_term = not entry and word in load_rare_words()
    limit = TERM_COST if is_term else MOST_COST + MOST_COST_A_LETTER * len(word)
    return _likely(word, vocabulary, limit), in_capitals or before.endswith("-") or after.startswith("-")


def _likely(
    word: str, vocabulary: Vocabulary, limit: float, has_capital: bool = False
) -> tuple[Reading, ...]:
    """The readings in the school's spelling, with the task's own words favoured; none unless one is cheap."""
    entries = load_dictionary().words
    readings = {reading.word.lower(): reading for reading in readings_of(word)}
    for meant, _ in vocabulary.task_speller.near(word, 1 + len(word) // 4, limit=3):
        if meant != word and not is_unsuitable(meant):
            known = readings.get(meant) or Reading(
                meant, cost_of(word, by_ear(word), meant, (by_ear(meant),))
            )
            readings[meant] = replace(known, cost=known.cost - TASK_ALLOWANCE)
    if has_capital:
        readings = {
            key: _with_capital(reading) for key, reading in readings.items() if _may_replace_name(reading)
        }
    allowed = ("", "british", "american") if vocabulary.spelling == "any" else ("", vocabulary.spelling)
    kept = tuple(
        reading for key, reading in readings.items() if key not in entries or entries[key].variety in allowed
    )
    return kept if any(reading.cost <= limit for reading in kept) else ()


def _may_replace_name(reading: Reading) -> bool:
    """ "Febuary" is mended, but "Danil" is not made "Daniel"."""
    return reading.word.islower() or bool(
        re.search(r"day$|uary$|[mo]ber$|lish$|nish$|ese$|mas$", reading.word)
    )


def _with_capital(reading: Reading) -> Reading:
    return reading if reading.word.islower() else replace(reading, cost=reading.cost - NAME_COST)


def _everyday(readings: tuple[Reading, ...]) -> tuple[Reading, ...]:
    return tuple(reading for reading in readings if zipf_of(reading.word) >= EVERYDAY_ZIPF - 0.5)


def _in_variety(word: str, spelling: Spelling) -> tuple[Reading, ...]:
    entries = load_dictionary().words
    sounds = set(entries[word].sounds)
    return tuple(
        replace(reading, rule="variety")
        for reading in readings_of(word)
        if (entry := entries.get(reading.word))
        and (entry.variety == spelling or sounds.intersection(entry.sounds))
        and entry.variety in ("", spelling)
    )[:1]
