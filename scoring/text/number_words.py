"""The words that name numbers."""

_UNITS_AND_TEENS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
SMALL = {word: value for value, word in enumerate(_UNITS_AND_TEENS.split())}
SMALL |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
RANKS = {word: value for value, word in enumerate(_ORDINALS.split(), 1)}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
PARTS = {word: value for word, value in RANKS.items() if value > 2} | {"quarter": 4, "half": 2}
IMPLIED = {"twice": 2, "double": 2, "triple": 3, "pair": 2, "couple": 2, "both": 2, "once": 1, "single": 1}

NUMBER_WORDS = frozenset((*SMALL, *RANKS, *SCALES, *PARTS))
