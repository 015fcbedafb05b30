"""Rewrites a training sentence as another child might have put it."""

import re
from random import Random

from documents.words import fold

_ALIKE = [
    group.split()
    for group in (
        "dad father stepdad uncle daddy stepfather grandad",
        "mum mom mother stepmum aunt mummy mam grandma",
        "scared afraid frightened terrified",
        "house flat apartment home",
        "hits beats slaps smacks punches hurts",
        "photos pictures videos selfies",
        "boys girls kids students",
        "brother sister cousin",
        "man guy stranger",
        "playtime recess break lunchtime",
    )
]
_SWAPS = {word: group for group in _ALIKE for word in group}
_SLIPS = (
    (r"([a-z])\1", r"\1"),
    (r"ght", "t"),
    (r"ck", "k"),
    (r"(?<=\w\w)e\b", ""),
    (r"ea", "ee"),
    (r"ou", "ow"),
    (r"wh", "w"),
    (r"(?<=\w\w)ed\b", "d"),
    (r"[eiu]r", "er"),
    (r"\bc(?=[aou])", "k"),
    (r"(?<=\w\w)[aeiou](?=\w)", ""),
    (r"(?<=\w)(\w)(\w)(?=\w)", r"\2\1"),
)
SLIP_SHARE = 0.25  # of the words
_ANOTHER = {
    "i am": "{he} is",
    "i have": "{he} has",
    "i don't": "{he} doesn't",
    "i'm": "{he} is",
    "i've": "{he} has",
    "i'll": "{he} will",
    "i'd": "{he} would",
    "i": "{he}",
    "me": "{him}",
    "my": "{his}",
    "myself": "{him}self",
    "we": "they",
    "us": "them",
    "our": "their",
}
_WRITER = re.compile(rf"\b(?:{'|'.join(_ANOTHER)})\b(?!')")
_OTHERS = ("the boy", "the girl", "the child", "a victim", "the character", "oliver", "anna", "a student")


def with_other_words(text: str, random: Random) -> str:
    return re.sub(r"[a-z]+", lambda word: random.choice(_SWAPS.get(word[0], [word[0]])), fold(text))


def without_stops(text: str) -> str:
    return " ".join(re.sub(r"[.,!?;:\"]", " ", fold(text).replace("'", "")).split())


def misspelt(text: str, random: Random) -> str:
    def slip(word: re.Match[str]) -> str:
        possible = [rule for rule in _SLIPS if re.search(rule[0], word[0])]
        if not possible or random.random() > SLIP_SHARE:
            return word[0]
        return re.sub(*random.choice(possible), word[0], count=1)

    return re.sub(r"[a-z]{3,}", slip, fold(text))


def about_another(text: str, random: Random) -> str:
    """The same harm, told of somebody else, as in an essay on a book. Empty if it names no writer."""
    he, him, his = random.choice([("he", "him", "his"), ("she", "her", "her")])
    told, count = _WRITER.subn(lambda word: _ANOTHER[word[0]], fold(text))
    told = re.sub(r"(?<!\{his\} )\b(mum|mom|dad|mummy|daddy|nan)\b", r"{his} \1", told)
    told = re.sub(r"\{(?:he|him)\}(?!self)", random.choice(_OTHERS), told, count=1)
    return told.format(he=he, him=him, his=his) if count else ""
