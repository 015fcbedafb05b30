"""Reads the numbers of a text, in digits or in words, with their units."""

import re
from dataclasses import dataclass

from scoring.paraphrase.evidence.reading import Reading, Word
from scoring.text.function_words import word_set
from scoring.text.number_words import IMPLIED, PARTS, RANKS, SCALES, SMALL

_DIGITS = re.compile(r"([0-9]{1,3}(?:,[0-9]{3}){1,6}|[0-9]{1,18})((?:[.,:][0-9]{1,9})?)(?:st|nd|rd|th|s)?")
_ROUGHLY = word_set("about around nearly almost roughly approximately like near close some maybe")
_AT_LEAST = word_set("over above more least past")
_AT_MOST = word_set("under below less fewer within up")
_DAY = 86_400
_MEASURES = {
    "time": {"second": 1, "minute min": 60, "hour hr": 3600, "day night": _DAY, "week": 7 * _DAY}
    | {"fortnight": 14 * _DAY, "month": 30.4 * _DAY, "year": 365 * _DAY, "decade": 3650 * _DAY}
    | {"century": 36_500 * _DAY},
    "length": {"mm millimetre millimeter": 0.001, "cm centimetre centimeter": 0.01, "m metre meter": 1}
    | {"km kilometre kilometer": 1000, "inch": 0.0254, "foot feet": 0.3048, "mile": 1609},
    "mass": {"g gram": 0.001, "kg kilo kilogram": 1, "ton tonne": 1000, "pound lb": 0.4536},
    "volume": {"ml millilitre milliliter": 0.001, "l litre liter": 1, "gallon": 3.8},
    "share": {"% percent": 0.01},
}
_UNITS = {
    name: (measure, size)
    for measure, sizes in _MEASURES.items()
    for names, size in sizes.items()
    for name in names.split()
}


@dataclass(frozen=True)
class Quantity:
    words: tuple[Word, ...]  # with the unit
    value: float
    measure: str  # time, length, mass, volume, share, or empty for a count
    size: float  # of its unit, in the measure's base unit
    hedge: str  # roughly, at_least, at_most, or empty
    is_weak: bool  # "one", "a day", "both", "first": can match a number, but is often not meant as one

    @property
    def amount(self) -> float:
        return self.value * self.size


def quantities_in(text: Reading) -> list[Quantity]:
    found = []
    at = 0
    while at < len(text.words):
        quantity = _quantity_at(text, at)
        found += [quantity] if quantity else []
        at += len(quantity.words) if quantity else 1
    return found


def _quantity_at(text: Reading, start: int) -> Quantity | None:
    first = text.text_at(start)
    value, end = _number_at(text, start)
    is_weak = first in ("one", "a", "an") and end == start + 1
    is_share = False
    if end == start and first == "half":
        value, end, is_share = 0.5, start + 1, True
    elif end == start and (other := IMPLIED.get(first) or RANKS.get(first)):
        value, end, is_weak = other, start + 1, first in ("first", "second", *IMPLIED.keys() - {"twice"})
    elif end == start:
        return None
    elif parts := PARTS.get(text.text_at(end).removesuffix("s")):
        value, end, is_share, is_weak = value / parts, end + 1, True, False
    elif [text.text_at(end + step) for step in range(3)] == ["and", "a", "half"]:
        value, end, is_weak = value + 0.5, end + 3, False
    elif (link := _ratio_link(text, end)) is not None:
        whole, after = _number_at(text, end + link)
        if value < whole <= 1000:
            value, end, is_share, is_weak = value / whole, after, True, False
    skipped = ("a", "an", "of") if is_share else ("whole", "full", "more", "long")
    place = next((at for at in range(end, end + 2) if text.text_at(at) not in skipped), end + 2)
    if is_share and text.text_at(place) in SCALES:
        value, end, place, is_share = value * SCALES[text.text_at(place)], place + 1, place + 1, False
    stems = sorted(text.words[place].stems & _UNITS.keys()) if place < len(text.words) else []
    measure, size = _UNITS[stems[0]] if stems else ("share" if is_share else "", 1.0)
    if (text.text_at(end), text.text_at(end + 1)) == ("per", "cent"):
        (measure, size), end = _UNITS["%"], end + 2
    if first in ("a", "an") and is_weak and not stems:
        return None
    words = text.words[start : place + 1 if stems else end]
    is_weak = is_weak and not (first == "one" and stems and stems[0] not in ("day", "night"))
    return Quantity(
        words, -value if _is_minus(text, start) else value, measure, size, _hedge(text, start), is_weak
    )


def _number_at(text: Reading, start: int) -> tuple[float, int]:
    """The number that starts here, and where it ends: at `start` if there is none."""
    total, group, at = 0.0, 0.0, start
    if digits := _DIGITS.fullmatch(text.text_at(at)):
        group, at = float(f"{digits[1].replace(',', '')}.{digits[2][1:] or 0}"), at + 1
    elif text.text_at(at) in ("a", "an"):
        group, at = 1, at + 1
    while word := text.text_at(at):
        last = text.text_at(at - 1) if at > start else ""
        follows_tens = SMALL.get(last, 0) >= 20 and SMALL.get(word, 10) < 10
        if word in SCALES:
            group = (group or 1) * SCALES[word]
            if SCALES[word] > 100:
                total, group = (total + group, 0) if not total or total > group else (total * SCALES[word], 0)
        elif word in SMALL and (not last or last in SCALES or last == "and" or follows_tens):
            group += SMALL[word]
        elif not (word == "and" and last in SCALES and text.text_at(at + 1) in SMALL):
            break
        at += 1
    return total + group, at


def _ratio_link(text: Reading, at: int) -> int | None:
    """How many words join the two numbers of "3/4", "one in ten" or "9 out of every 10"."""
    if at >= len(text.words):
        return None
    if text.given[text.words[at - 1].end : text.words[at].start] == "/":
        return 0
    link = {"out": 2, "in": 1}.get(text.text_at(at), 0)
    return link + (text.text_at(at + link) == "every") if link else None


def _is_minus(text: Reading, start: int) -> bool:
    word = text.words[start]
    has_sign = text.given[word.start - 1 : word.start] in ("-", "−") and word.text[0].isdigit()
    is_apart = not start or text.words[start - 1].end < word.start - 1
    return (has_sign and is_apart) or text.text_at(start - 1) in ("minus", "negative")


def _hedge(text: Reading, start: int) -> str:
    before = text.text_at(start - 2) if text.text_at(start - 1) in ("than", "to") else text.text_at(start - 1)
    hedges = (("roughly", _ROUGHLY), ("at_least", _AT_LEAST), ("at_most", _AT_MOST))
    return next((name for name, listed in hedges if before in listed), "")
