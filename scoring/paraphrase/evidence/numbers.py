"""A number that was changed, as opposed to rounded, converted or written another way."""

import math
from collections.abc import Sequence

from scoring.paraphrase.evidence.changes import Change
from scoring.paraphrase.evidence.quantities import Quantity
from scoring.paraphrase.evidence.reading import Reading, Word
from scoring.paraphrase.evidence.thesaurus import are_alike

CONVERSION_ERROR = 0.1  # four weeks for a month, three feet for a metre
ROUNDING_ERROR = 0.15  # "about 200" for 206, "almost three quarters" for 70%
BOUND_RATIO = 2  # "over 100" is fair for anything up to 200
YEARS = range(1000, 2101)


def unmatched(these: Sequence[Quantity], those: Sequence[Quantity]) -> list[Quantity]:
    return [one for one in these if not any(_agree(one, other) for other in those)]


def find_changed_number(
    source: Reading, attempt: Reading, theirs: Sequence[Quantity], ours: Sequence[Quantity]
) -> Change | None:
    changes = []
    for old in unmatched(theirs, ours):
        for new in unmatched(ours, theirs):
            before, after = (
                _is_same_neighbour(_beside(source, old, step), _beside(attempt, new, step))
                for step in (-1, 1)
            )
            same_measure = bool(old.measure) and old.measure == new.measure
            fit = before + after + same_measure
            if (old.is_weak or new.is_weak) and fit < 2 - (
                same_measure and not (old.is_weak and new.is_weak)
            ):
                continue
            if old.measure != new.measure and old.measure and new.measure:
                continue
            is_certain = (
                (fit >= 2 or (after and any(word.is_content for word in _beside(source, old, 1))))
                and not (old.is_weak or new.is_weak)
                and old.measure == new.measure
                and not _could_be_worked_out(new, theirs, source)
            )
            changes.append((is_certain, fit, Change("number", old.words, new.words, is_certain)))
    return max(changes, key=lambda found: found[:2])[2] if changes else None


def _agree(one: Quantity, other: Quantity) -> bool:
    if one.measure and other.measure:
        if one.measure != other.measure:
            return False
        first, second = one.amount, other.amount
    elif "share" in (one.measure, other.measure) and math.isclose(one.amount, other.amount):
        return True
    else:
        first, second = one.value, other.value
    hedges = {one.hedge, other.hedge} - {""}
    error = CONVERSION_ERROR if one.size != other.size and one.measure and other.measure else 1e-9
    if hedges:
        is_year = not one.measure and first in YEARS and second in YEARS
        error = ROUNDING_ERROR / 20 if is_year else ROUNDING_ERROR
    return (
        math.isclose(first, second, rel_tol=error)
        or _bounds(one, first, other, second)
        or _bounds(other, second, one, first)
    )


def _bounds(bound: Quantity, limit: float, exact: Quantity, value: float) -> bool:
    if exact.hedge == bound.hedge and f"{limit:.0e}" != f"{value:.0e}":
        return False
    if bound.hedge == "at_least":
        return limit <= value <= limit * BOUND_RATIO
    return bound.hedge == "at_most" and limit / BOUND_RATIO <= value <= limit


def _beside(text: Reading, quantity: Quantity, step: int) -> tuple[Word, ...]:
    """The word before or after it, unless the text ends there."""
    at = quantity.words[0].at - 1 if step < 0 else quantity.words[-1].at + 1
    return text.words[at : at + 1] if at >= 0 else ()


def _is_same_neighbour(theirs: tuple[Word, ...], ours: tuple[Word, ...]) -> bool:
    return are_alike(theirs[0], ours[0]) if theirs and ours else theirs == ours


def _could_be_worked_out(new: Quantity, theirs: Sequence[Quantity], source: Reading) -> bool:
    """The other 30%, a sum or a difference, Fahrenheit for Celsius, or the century of a year."""
    amounts = [quantity.amount for quantity in theirs]
    results = [abs(a + sign * b) for at, a in enumerate(amounts) for b in amounts[:at] for sign in (1, -1)]
    results += [1 - quantity.amount for quantity in theirs if quantity.measure == "share"]
    results += [a * b for at, a in enumerate(amounts) for b in amounts[:at]]
    if "degree" in source.text or "°" in source.text:
        results += [scaled for a in amounts for scaled in (a * 1.8 + 32, (a - 32) / 1.8)]
    if new.words[0].text.endswith("0s"):
        results += [a // span * span for a in amounts for span in (10, 100)]
    return any(math.isclose(new.amount, result, rel_tol=0.01) for result in results)
