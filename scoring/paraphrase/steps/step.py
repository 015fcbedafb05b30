from collections.abc import Sequence
from dataclasses import dataclass

from scoring.paraphrase.evidence.reading import Word
from scoring.paraphrase.results import MarkKind

LONGEST_IDEA = 14  # words that a message quotes


@dataclass(frozen=True)
class Step:
    message: str  # a key of MESSAGES
    quotes: tuple[str, ...] = ()
    mark: MarkKind = "altered"
    marked: Sequence[Word] = ()  # of both texts
