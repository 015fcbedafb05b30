"""Whose essay a file is. A wrong guess costs more than none, so any doubt leaves it to the teacher."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from documents.documents import Document
from documents.words import fold

OPENING_LINES = 3  # a name may stand under a title or a date
MAX_NAME_LINE_WORDS = 12
MAX_NAME_WORDS = 6
_LABELS = frozenset({"name", "by", "from", "pupil", "student", "author", "written"})
# Words in a file's name that cannot be part of another child's name.
_FILLER = _LABELS | frozenset(
    "essay essays story writing homework hw draft final copy of new v version assignment task english "
    "class year grade document doc docx pdf txt zip late submission assignsubmission file s".split()
)
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_CAMEL_HUMP = re.compile(r"(?<=[a-zà-ÿ])(?=[A-ZÀ-Þ])")


@dataclass(frozen=True)
class Pupil:
    id: int
    first_name: str
    last_name: str


@dataclass(frozen=True)
class Suggestion:
    candidates: tuple[int, ...] = ()
    is_sure: bool = False  # then there is one candidate
    clue: str = ""


@dataclass(frozen=True)
class _Spellings:
    first: frozenset[str]
    last: frozenset[str]
    whole: frozenset[str]
    with_initial: frozenset[str]


class AuthorFinder:
    def __init__(self, pupils: Sequence[Pupil], title: str = "") -> None:
        """`title` is the assignment's, which pupils often put in a file's name."""
        self._pupils = {pupil.id: _spellings(pupil) for pupil in pupils}
        self._filler = _FILLER | set(_tokens(title))

    def suggest(self, document: Document) -> Suggestion:
        found = [one for clue, text in _clues(document) if (one := self._match(clue, text)).candidates]
        sure = [one for one in found if one.is_sure]
        candidates = tuple(dict.fromkeys(pupil for one in sure or found for pupil in one.candidates))
        if sure and len(candidates) == 1:
            return sure[0]
        return Suggestion(candidates)

    def _match(self, clue: str, text: str) -> Suggestion:
        tokens = _tokens(text)
        runs = {
            "".join(tokens[start:end]): set(range(start, end))
            for start in range(len(tokens))
            for end in range(start + 1, min(start + MAX_NAME_WORDS, len(tokens)) + 1)
        }

        def places(spellings: frozenset[str]) -> set[int]:
            return {place for spelling in spellings for place in runs.get(spelling, ())}

        whole, partial = {}, {}
        for pupil, name in self._pupils.items():
            first, last = places(name.first), places(name.last)
            if found := places(name.whole) or (first | last if first and last - first else None):
                whole[pupil] = found
            elif found := first | last | places(name.with_initial):
                partial[pupil] = found
        matches = whole or partial
        # Mary Ann Lee is not also Ann Lee, nor is Sam B every Sam.
        best = tuple(
            pupil for pupil, at in matches.items() if not any(at < other for other in matches.values())
        )
        if len(best) != 1:
            return Suggestion(best)
        at = matches[best[0]]
        stands_alone = all(token in self._filler for place, token in enumerate(tokens) if place not in at)
        # "My friend Carl Diaz" names its subject, not its writer.
        is_signed = min(at) == 0 or tokens[min(at) - 1] in _LABELS
        is_prose = clue == "first lines" and (not is_signed or text.rstrip().endswith((".", "!", "?")))
        is_addressed = clue == "first lines" and text.rstrip().endswith(",")
        return Suggestion(best, (stands_alone or (bool(whole) and not is_prose)) and not is_addressed, clue)


def _clues(document: Document) -> Iterator[tuple[str, str]]:
    if document.author:
        yield "name column", document.author
        return
    if document.author is None:
        *folders, filename = document.source.split("/")
        yield "file name", filename
        yield from (("folder", folder) for folder in folders)
    yield from (("page header", line) for line in document.header.splitlines())
    lines = [line for line in document.text[:1000].splitlines() if line.strip()][:OPENING_LINES]
    yield from (("first lines", line) for line in lines if len(line.split()) <= MAX_NAME_LINE_WORDS)


def _tokens(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", fold(_CAMEL_HUMP.sub(" ", text)).translate(_UNACCENTED))
    return re.findall(r"[^\W\d_]+", "".join(sign for sign in letters if not unicodedata.combining(sign)))


def _spellings(pupil: Pupil) -> _Spellings:
    first, last = (
        frozenset("".join(_tokens(form)) for form in (name, fold(name).translate(_SPELT_OUT))) - {""}
        for name in (pupil.first_name, pupil.last_name)
    )
    pairs = list(product(first, last))
    return _Spellings(
        first,
        last,
        whole=frozenset(joined for one, other in pairs for joined in (one + other, other + one)),
        with_initial=frozenset(joined for one, other in pairs for joined in (one + other[0], one[0] + other)),
    )
