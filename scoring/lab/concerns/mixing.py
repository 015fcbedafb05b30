"""Turns the written data into the examples that are fitted, each in the fold of what it came from."""

import gzip
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from scoring.concerns.cues import PERSONAL, ROLE_PLAY, STORY
from scoring.concerns.suspects import windows_of
from scoring.errors import BadInput
from scoring.lab.concerns import variations
from scoring.lab.concerns.examples import Piece
from scoring.text.sentences import split_sentences

FOLDS = 5
ORDINARY_WEIGHT = 0.6  # there are many of them, and few are hard
IMPERSONAL_SHARE = 0.2  # of ordinary sentences about nobody near the writer, which teach little
RUNNING_WORDS = range(5, 45)


@dataclass(frozen=True)
class Example:
    text: str
    tells: bool
    fold: int
    weight: float = 1.0
    is_as_written: bool = False  # one of our own disclosures or look-alikes, and no variation of it


def from_sentences(
    sentences: Sequence[tuple[str, bool]], ordinary: Sequence[Piece], random: Random
) -> Iterator[Example]:
    fillers = [
        found.text for piece in ordinary for found in split_sentences(piece.text) if len(found.text) < 70
    ]
    for at, (text, tells) in enumerate(sentences):
        yield from _varied(text, tells, at % FOLDS, random)
        before, after = (variations.without_stops(random.choice(fillers)).split() for _ in range(2))
        run_on = [
            *before[-random.randint(1, 6) :],
            variations.without_stops(text),
            *after[: random.randint(0, 6)],
        ]
        yield Example(" ".join(run_on), tells, at % FOLDS)


def _varied(text: str, tells: bool, fold: int, random: Random) -> Iterator[Example]:
    yield Example(text, tells, fold, is_as_written=True)
    reworded = variations.with_other_words(text, random)
    yield Example(variations.misspelt(variations.without_stops(reworded), random), tells, fold)
    if tells and (another := variations.about_another(reworded, random)):
        yield Example(another, False, fold, ORDINARY_WEIGHT)


def from_pieces(pieces: Sequence[Piece], random: Random) -> Iterator[Example]:
    for at, piece in enumerate(pieces):
        sentences, fold = split_sentences(piece.text), at % FOLDS
        prompt = piece.prompt.text.lower()
        # Out of its setting, a line of role-play is a disclosure, so only the whole passage is an example.
        needs_setting = piece.kind == "look_alike" and (ROLE_PLAY.search(prompt) or STORY.search(prompt))
        for index, sentence in enumerate(sentences):
            tells = piece.tells(sentence.start, sentence.end)
            passage = sentences[max(index - 1, 0) : index + 2]
            joined = " ".join(found.text for found in passage)
            if piece.kind == "ordinary":
                if PERSONAL.search(sentence.text.lower()) or random.random() < IMPERSONAL_SHARE:
                    forms = [*[sentence.text] * 6, joined, *windows_of(variations.without_stops(joined))[:1]]
                    yield Example(random.choice(forms), False, fold, ORDINARY_WEIGHT)
                continue
            if not needs_setting:
                yield from _varied(sentence.text, tells, fold, random)
            if tells or not piece.told:
                yield Example(joined, tells, fold)


def from_running_text(paths: Sequence[Path]) -> Iterator[Example]:
    """Gzipped, a sentence a line; it may be tokenised."""
    for path in paths:
        try:
            lines = gzip.decompress(path.read_bytes()).decode().splitlines()
        except (OSError, EOFError, ValueError) as error:
            raise BadInput(f"{path} is not gzipped UTF-8 text: {error}") from error
        for at, line in enumerate(lines):
            if re.search(r"(?i)\b(?:i|me|my)\b", line) and len(line.split()) in RUNNING_WORDS:
                joined = re.sub(r" (?=[.,!?;:%)]|'(?:s|m|re|ve|ll|d)\b|n't)", "", line.strip())
                yield Example(joined, False, at % FOLDS, ORDINARY_WEIGHT)
