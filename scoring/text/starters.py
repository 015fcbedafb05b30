"""Finds a teacher's sentence starters in a pupil's writing. Their words never count against the pupil."""

import re
from collections.abc import Sequence
from functools import lru_cache

from documents.words import WORD, fold, plain, words

_GAP = re.compile(r"…|\.{2,}|_+|\[[^\]]*\]")  # as in "Although ___, I think…"
SHORTEST_PIECE = 2  # words; "because" is everybody's


def starter_marks(tokens: Sequence[str], starters: tuple[str, ...]) -> list[bool]:
    """For each folded word, whether it stands in a starter."""
    marks = [False] * len(tokens)
    for piece in _pieces(starters):
        for at, token in enumerate(tokens):
            if token == piece[0] and tuple(tokens[at : at + len(piece)]) == piece:
                marks[at : at + len(piece)] = [True] * len(piece)
    return marks


def starter_spans(text: str, starters: tuple[str, ...]) -> list[tuple[int, int]]:
    """Of each word that stands in a starter as the teacher typed it: "i think" is the pupil's to mend."""
    typed = set(WORD.findall(plain(" ".join(starters))))
    return [(start, end) for start, end in _spans(text, starters) if plain(text[start:end]) in typed]


def _spans(text: str, starters: tuple[str, ...]) -> list[tuple[int, int]]:
    found = list(WORD.finditer(text)) if starters else []
    marks = starter_marks([fold(word[0]) for word in found], starters)
    return [word.span() for word, is_given in zip(found, marks, strict=True) if is_given]


def without_starters(sentences: Sequence[str], starters: tuple[str, ...]) -> list[str]:
    """What the pupil added. A sentence to which they added nothing is left out."""
    return [own for text in sentences if WORD.search(own := _cut(text, _spans(text, starters)))]


def _cut(text: str, spans: list[tuple[int, int]]) -> str:
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    kept = "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return " ".join(kept.split()).lstrip(" ,:") if spans else text


@lru_cache(64)
def _pieces(starters: tuple[str, ...]) -> list[tuple[str, ...]]:
    pieces = (tuple(words(piece)) for starter in starters for piece in _GAP.split(starter))
    return [piece for piece in pieces if len(piece) >= SHORTEST_PIECE]
