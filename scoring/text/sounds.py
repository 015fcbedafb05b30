"""How a spelling sounds, roughly: children spell by ear."""

import re
from functools import lru_cache

_RULES = tuple(
    (re.compile(pattern), sound)
    for pattern, sound in (
        (r"^kn|^gn", "n"),
        (r"^wr", "r"),
        (r"^wh", "w"),
        (r"mb$", "m"),
        (r"ould", "ud"),
        (r"(?<=ou|au)gh$|ph", "f"),
        (r"(?<=[aeiou])gh|(?<=i)g(?=n)", ""),
        (r"(?:ss|[tsc])i(?=[aou])|t?ch|sh|t(?=ure)", "S"),
        (r"s?c(?=[eiy])|z", "s"),
        (r"dg|g(?=[eiy])|j", "g"),
        (r"qu", "kw"),
        (r"x", "ks"),
        (r"ck|c|q", "k"),
        (r"th", "T"),
        (r"(?<=[aeou])w|y", "i"),
        (r"(?<=[^aeiou])le(?=s?$)", "el"),
        (r"(?<=...)e$", ""),
        (r"(.)\1+", r"\1"),
    )
)


_VOWELS = tuple(
    (re.compile(pattern), sound)
    for pattern, sound in (
        (r"'", ""),
        (r"oo|ew|ue$", "u"),
        (r"(?<=[^aeiou]{2})y$|(?<=[aeiou][^aeiou])y$|e[ea]|ey$", "i"),
        (r"a[iy]", "a"),
        (r"oa|a[uw](?!gh)", "o"),
        (r"ow", "ou"),
        (r"(?<=[^aeiou])[iu]r(?![aeiouyr])", "er"),
        (r"(?<=..[^aeioudt])ed$", "d"),
    )
)
_OUTER_VOWELS = re.compile(r"^[aeiou]+|[aeiou]+$")
_WITHOUT_INNER_VOWELS = str.maketrans("A", "a", "aeiou")


@lru_cache(4096)
def sound_of(word: str) -> str:
    """The consonants as heard, with an `a` for a vowel at either end: "becuz" and "because" give "bks"."""
    return consonants_of(_respelt(word, _RULES))


def by_ear(word: str) -> str:
    """The word as heard, vowels too: "skool" gives "skul". The hints' dictionary is built with this."""
    return _respelt(word, _VOWELS + _RULES)


def consonants_of(heard: str) -> str:
    return _OUTER_VOWELS.sub("A", heard).translate(_WITHOUT_INNER_VOWELS)


def _respelt(word: str, rules: tuple[tuple[re.Pattern[str], str], ...]) -> str:
    for pattern, sound in rules:
        word = pattern.sub(sound, word)
    return word
