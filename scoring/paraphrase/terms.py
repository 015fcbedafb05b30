"""The words of a source that a pupil is never asked to replace. Imports no model library.

Most verbs and describing words have an everyday equal, and most nouns have none. So a noun is a term unless
it is listed as rewordable: a gap in the list costs a hint, and never asks for the impossible.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from re import Match

from documents.words import WORD, fold
from scoring.text.function_words import FUNCTION_WORDS, word_set
from scoring.text.lexicon import load_lexicon
from scoring.text.number_words import NUMBER_WORDS

REWORDABLE_FILE = Path(__file__).parent / "data" / "rewordable.txt"
TECHNICAL_BELOW = 3.3  # Zipf frequency; a rarer verb or adjective is a subject's own: "evaporate", "igneous"

_NO_EQUAL = word_set("""
    red orange yellow green blue purple pink brown black white grey gray north south east west solar lunar
    polar nuclear electric electrical magnetic chemical tropical digital online royal medieval
""")
_BEFORE_A_VERB = word_set(
    "to not can cannot could will would may might must should i we you they he she it who"
)
_NOT_TERMS = word_set("""
    despite unlike whereas beside beneath amongst alongside whilst today tomorrow yesterday half
    hundreds thousands millions dozens
""")


def suggest_kept_terms(source: str) -> tuple[str, ...]:
    """Names, technical terms and words with no everyday synonym: as typed, in order, and each once."""
    terms = {fold(source[start:end]): source[start:end] for start, end in reversed(term_spans(source))}
    return tuple(sorted(terms.values(), key=source.index))


@lru_cache(512)
def term_spans(source: str) -> tuple[tuple[int, int], ...]:
    """Neighbouring words of one sort are one term: "carbon dioxide", "Marie Curie"."""
    spans: list[tuple[int, int]] = []
    for sort, grouped in groupby(_sorted_words(source), key=lambda pair: pair[0]):
        for at, (_, word) in enumerate(grouped if sort else ()):
            end = word.end() - 2 * fold(word[0]).endswith("'s")
            if at and source[spans[-1][1] : word.start()].isspace():
                spans[-1] = (spans[-1][0], end)
            else:
                spans.append((word.start(), end))
    return tuple(spans)


def is_rewordable(word: str) -> bool:
    """Whether this folded word is a form of one with a known everyday equal."""
    return not _rewordable().isdisjoint((word, *load_lexicon().headwords_of(word)))


def _sorted_words(source: str) -> Iterator[tuple[str, Match[str]]]:
    has_case = not (source.isupper() or source.istitle())
    before, reached = "", 0
    for found in WORD.finditer(source):
        word = fold(found[0]).removesuffix("'s")
        opens = not reached or any(mark in source[reached : found.start()] for mark in '.!?:"“')
        if word in FUNCTION_WORDS or word in NUMBER_WORDS or word in _NOT_TERMS or not word[0].isalpha():
            yield "", found
        elif has_case and found[0][0].isupper() and (not opens or _opens_with_name(source, found, word)):
            yield "name", found
        else:
            yield _sort_of(word, before), found
        before, reached = word, found.end()


def _opens_with_name(source: str, found: Match[str], word: str) -> bool:
    next_is_name = source[found.end() : found.end() + 2].istitle() and source[found.end()] == " "
    return not is_rewordable(word) and (next_is_name or word not in load_lexicon())


def _sort_of(word: str, before: str) -> str:
    """ "noun" or "verb" for a term, and nothing for any other word."""
    lexicon = load_lexicon()
    if is_rewordable(word) or "'" in word or ("-" in word and word not in lexicon):
        return ""
    headword = lexicon.headword(word)
    entry = lexicon.entries.get(headword)
    if not entry or word in _NO_EQUAL:
        return "noun"
    kinds = entry.kinds.split()
    is_inflected = word != headword and not word.endswith("s")
    if "verb" in kinds and (kinds == ["verb"] or is_inflected or before in _BEFORE_A_VERB):
        return "verb" if entry.zipf < TECHNICAL_BELOW else ""
    return "noun" if "adv" not in kinds and ("noun" in kinds or entry.zipf < TECHNICAL_BELOW) else ""


@cache
def _rewordable() -> frozenset[str]:
    return frozenset(REWORDABLE_FILE.read_text(encoding="utf-8").partition("\n")[2].split())
