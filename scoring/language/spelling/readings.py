"""What a misspelling may have meant, judged by its letters and its sound alone."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from string import ascii_lowercase

from rapidfuzz.distance import OSA, Indel

from scoring.language.dictionary import Form, load_dictionary
from scoring.language.uncountable import UNCOUNTABLE
from scoring.language.word_pairs import load_word_pairs
from scoring.text.sounds import by_ear, consonants_of
from scoring.text.spelling import Speller

# A reading's cost, in nats: how unlikely a pupil is to write this for that word.
LETTER_COST = 0.6  # for each edit
UNDOUBLED_COST = 1.0  # again for each edit that is not a doubled letter
LOST_LETTER_COST = 0.4  # for each letter in only one of the two
SOUND_COST = 1.1  # for each edit to the word as it is said
CONSONANT_COST = 1.4  # again for each edit to its consonants
FIRST_SOUND_COST = 1.5
ENDING_COST = 0.7
TYPING_COST = 5.6  # the most for one slip of a finger, however it changes the sound
NAME_COST = 2.5  # the pupil would also have had to leave out the capital
RULE_COST = 2.0  # a rule applied where it does not hold, as in "buyed"
JOINED_COST = 4.0  # two words written as one
SET_PAIR_COST = 1.0  # the same, for the pairs that pupils often join
JOINED_COUNT = 25  # two words seen together less often were not meant as two
FREQUENCY_WEIGHT = 1.3  # nats for each tenfold of frequency, when choosing which readings to keep
TWIN_EDITS = 3
TWIN_COST = 5.0
TWIN_ZIPF_LEAD = 0.8
MOST_ALIKE = 40  # of the words with the same consonants, the commonest
KEPT_READINGS = 10
REMEMBERED_WORDS = 10_000

_OFTEN_JOINED = frozenset(
    "a lot,a bit,a little,as well,at least,each other,even though,every time,high school,in fact,in front,"
    "in order,in spite,in case,no one,of course,thank you,up to,ice cream,best friend,never mind".split(",")
)


@dataclass(frozen=True, slots=True)
class Reading:
    word: str
    cost: float
    rule: str = "spelling"


@lru_cache(REMEMBERED_WORDS)
def readings_of(word: str) -> tuple[Reading, ...]:
    """The likeliest first. The word is in lower case."""
    dictionary, (speller, sound_speller, by_consonants) = load_dictionary(), _spellers()
    heard = by_ear(word)
    consonants = consonants_of(heard)
    edits = 1 + (len(word) > 3) + (len(word) > 7)
    near = {found for found, _ in speller.near(word, edits, same_initial=True)}
    near.update(
        found for found in _with_another_start(word) if found in dictionary and dictionary.words[found].sounds
    )
    near.update(by_consonants.get(consonants, [])[:MOST_ALIKE])
    if len(consonants) > 3:
        near.update(
            found
            for key, _ in sound_speller.near(consonants, 1, same_initial=True)
            for found in by_consonants[key][:3]
        )
    readings = [*_by_rule(word), *_as_two_words(word)]
    for found in near:
        entry = dictionary.words[found]
        if found == word and entry.written != word:
            readings.append(Reading(entry.written, NAME_COST, "capital_name"))
        elif found != word and (len(found) > 1 or found in "ai"):
            is_name = not entry.written.islower() and "'" not in found
            readings.append(
                Reading(entry.written, cost_of(word, heard, found, entry.sounds) + NAME_COST * is_name)
            )
    readings.sort(key=lambda reading: (reading.cost - FREQUENCY_WEIGHT * zipf_of(reading.word), reading.word))
    cheapest = {reading.word: reading for reading in reversed(readings)}
    return tuple(reading for reading in readings if cheapest[reading.word] is reading)[:KEPT_READINGS]


@lru_cache(REMEMBERED_WORDS)
def commoner_twins(word: str) -> tuple[str, ...]:
    """Far commoner words that sound much the same: "heard" for "herd"."""
    dictionary, heard = load_dictionary(), by_ear(word)
    return tuple(
        twin
        for twin in _spellers()[2].get(consonants_of(heard), [])[:MOST_ALIKE]
        if dictionary.zipf(twin) >= dictionary.zipf(word) + TWIN_ZIPF_LEAD
        and OSA.distance(word, twin) <= TWIN_EDITS
        and dictionary.words[twin].written == twin
        and cost_of(word, heard, twin, dictionary.words[twin].sounds) <= TWIN_COST
    )


def cost_of(word: str, heard: str, meant: str, sounds: tuple[str, ...]) -> float:
    consonants = consonants_of(heard)
    by_sound = min(
        SOUND_COST * OSA.distance(heard, sound)
        + CONSONANT_COST * OSA.distance(consonants, consonants_of(sound))
        for sound in sounds
    )
    starts_alike = word[0] == meant[0] or any(sound[:1] == heard[:1] for sound in sounds)
    ends_alike = word[-1] == meant[-1] or any(sound[-1:] == heard[-1:] for sound in sounds)
    cost = (
        by_sound
        + LETTER_COST * OSA.distance(word, meant)
        + UNDOUBLED_COST * OSA.distance(_undoubled(word), _undoubled(meant))
        + LOST_LETTER_COST * Indel.distance(sorted(word), sorted(meant))
        + FIRST_SOUND_COST * (not starts_alike)
        + ENDING_COST * (not ends_alike)
    )
    return min(cost, TYPING_COST) if word[0] == meant[0] and OSA.distance(word, meant) == 1 else cost


def zipf_of(reading: str) -> float:
    dictionary, (first, _, second) = load_dictionary(), reading.lower().removesuffix("'s").partition(" ")
    return min(dictionary.zipf(first), dictionary.zipf(second)) - 1 if second else dictionary.zipf(first)


def _with_another_start(word: str) -> Iterator[str]:
    """Searching the whole dictionary for these would cost more than all the rest."""
    yield from (word[1:], word[1::-1] + word[2:])
    for letter in ascii_lowercase:
        yield from (letter + word, letter + word[1:])


def _undoubled(word: str) -> str:
    return "".join(letter for letter, _ in groupby(word))


def _by_rule(word: str) -> Iterator[Reading]:
    """ "Buyed", "childs" and "informations" follow a rule of English, so they are matters of grammar."""
    dictionary = load_dictionary()
    endings: tuple[tuple[str, Form, Form, str], ...] = (
        ("ed", "base", "past", "verb_form"),
        ("ed", "base", "participle", "verb_form"),
        ("s", "singular", "plural", "noun_number"),
    )
    for ending, plain, form, rule in endings:
        stem = word.removesuffix(ending)
        for base in dict.fromkeys((stem, f"{stem}e", _undoubled(stem)) if ending == "ed" else (stem,)):
            right = base if base in UNCOUNTABLE and ending == "s" else dictionary.inflect(base, form)
            is_irregular = right and (base in UNCOUNTABLE or not right.endswith(ending))
            if (
                stem != word
                and is_irregular
                and dictionary.is_form(base, plain)
                and dictionary.zipf(base) > 4
            ):
                yield Reading(right, RULE_COST, rule)
    if (mended := re.sub(r"y(?=s$)", "ie", word).replace("yed", "ied")) != word and mended in dictionary:
        yield Reading(mended, RULE_COST)
    if word in ("childrens", "mens", "womens"):
        yield Reading(word[:-1], RULE_COST, "noun_number")
    if re.fullmatch(r"(children|men|women|today|tomorrow|yesterday|else|(every|some|any)(one|body))s", word):
        yield Reading(f"{word[:-1]}'s", RULE_COST, "apostrophe")


def _as_two_words(word: str) -> Iterator[Reading]:
    dictionary, pairs = load_dictionary(), load_word_pairs()
    for cut in range(1, len(word) - 1):
        halves = word[:cut], word[cut:]
        are_words = all(half in dictionary and dictionary.words[half].sounds for half in halves)
        is_usual = pairs.together(*halves) >= JOINED_COUNT and pairs.association(*halves) > 0
        if " ".join(halves) in _OFTEN_JOINED or (are_words and is_usual):
            yield Reading(
                " ".join(dictionary.words[half].written for half in halves),
                SET_PAIR_COST if " ".join(halves) in _OFTEN_JOINED else JOINED_COST,
            )


@cache
def _spellers() -> tuple[Speller, Speller, dict[str, list[str]]]:
    """Over spellings and over consonants, the commonest first, and the words that have those consonants."""
    entries = load_dictionary().words
    suggested = sorted(
        (word for word in entries if entries[word].sounds), key=lambda word: -entries[word].zipf
    )
    by_consonants = defaultdict(list)
    for word in suggested:
        for consonants in dict.fromkeys(map(consonants_of, entries[word].sounds)):
            by_consonants[consonants].append(word)
    return Speller(suggested), Speller(list(by_consonants)), dict(by_consonants)
