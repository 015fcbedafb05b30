"""Every way of writing a top word that should tick it. Imports no model library."""

import re
from functools import lru_cache

from documents.words import words
from scoring.text.function_words import FUNCTION_WORDS
from scoring.text.lexicon import load_lexicon

_NOT_IN_LEXICON = ({"person", "people"}, {"mum", "mums", "mom", "moms"}, {"maths", "math"})
_REGULAR_ENDINGS = ("s", "ed", "ing")


@lru_cache(8192)
def word_forms(word: str) -> frozenset[str]:
    """Folded inflections and spellings of a word. A phrase's forms have single spaces between their words."""
    written = words(word)
    parts = [part for token in written for part in token.split("-")]
    if not parts:
        return frozenset()
    if len(parts) == 1:
        spellings = _forms_of_one(parts[0])
    else:
        # A phrase inflects at its end (ice creams) or at its start (took part, brothers-in-law).
        variants = [[form, *parts[1:]] for form in _forms_of_one(parts[0])]
        variants += [[*parts[:-1], form] for form in _forms_of_one(parts[-1])]
        joins = (" ", "-", "") if len(parts) == 2 else (" ", "-")
        spellings = {join.join(variant) for variant in variants for join in joins} | {" ".join(written)}
    return frozenset(spellings | {f"{spelling}'s" for spelling in spellings if not spelling.endswith("s")})


def _forms_of_one(word: str) -> set[str]:
    if word in FUNCTION_WORDS or not word.isalpha():
        return {word}
    lexicon = load_lexicon()
    entry = lexicon.entries.get(word)
    # A word in its own right keeps to its own sense: "ground" is not "grind", nor "number" "numb".
    headwords = lexicon.headwords_of(word) if not entry or word.endswith(_REGULAR_ENDINGS) else []
    headwords = [headword for headword in headwords if headword not in FUNCTION_WORDS]
    forms = {word, *headwords, *(entry.forms if entry else ())}
    forms.update(form for headword in headwords for form in lexicon.entries[headword].forms)
    if not entry and not headwords:
        forms |= _regular_forms(word)
    elif entry and "noun" in entry.kinds and not word.endswith("s"):
        forms.add(_with_s(word))  # learners count the uncountable: "homeworks"
    forms.update(*(family for family in _NOT_IN_LEXICON if word in family))
    forms |= {re.sub(r"i[sz](?=ations?$)", ending, form) for form in forms for ending in ("is", "iz")}
    return (forms - FUNCTION_WORDS) | {word}


def _regular_forms(word: str) -> set[str]:
    """Guesses for a word that the lexicon lacks; a guess that is no word never ticks anything."""
    base = re.sub(r"(?<=\w{3})(?:ing|ed|(?<![siu])s)$", "", word)
    if word.endswith("ies") and len(word) > len("ties"):
        return {base, f"{word[:-3]}y"}
    lexicon = load_lexicon()
    if base != word and base in lexicon.entries and base not in FUNCTION_WORDS:
        return {base, *lexicon.entries[base].forms, f"{base}ed", f"{base}ing"}
    stems = {base.removesuffix("e")}
    if re.search(r"[^aeiou][aeiou][bdgmnpt]$", base):
        stems.add(base + base[-1])
    guesses = {base, _with_s(base), *(stem + ending for stem in stems for ending in ("ed", "ing"))}
    return {guess for guess in guesses if guess not in lexicon}


def _with_s(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "z", "ch", "sh")) else f"{word}s"
