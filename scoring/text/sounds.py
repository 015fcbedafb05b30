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


@lru_cache(4096)
def sound_of(word: str) -> str:
    """The consonants as heard, with an `a` for a vowel at either end: "becuz" and "because" give "bks"."""
    for pattern, sound in _RULES:
        word = pattern.sub(sound, word)
    return re.sub(r"[eiou]+", "", re.sub(r"^[aeiou]+|[aeiou]+$", "A", word).replace("a", "")).replace(
        "A", "a"
    )
