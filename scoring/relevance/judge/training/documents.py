"""The texts that training examples are cut from: labelled pieces and excerpts of running text."""

import gzip
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from scoring.errors import BadInput
from scoring.relevance.pieces import Piece
from scoring.relevance.results import Prompt
from scoring.text.sentences import split_sentences
from scoring.text.words import count_words

PIECES = "pieces"  # the source of a document that is a labelled piece
EXCERPT_SENTENCES = (9, 32)  # the least and the most, as in a school essay
EXCERPTS_PER_TEXT = 5
READ_CHARS = 20_000  # enough for them
MIN_MEAN_WORDS = 9  # shorter sentences mean a list or a transcript
PROMPT_WORDS = range(8, 70)

_SPACE_FROM_TOKENISER = re.compile(r" (?=[,.;:!?%)]|n't\b|'(?:s|m|re|ve|ll|d)\b)|(?<=[($]) ")
_NAME_OR_NUMBER = re.compile(r"(?<=[a-z,] )[A-Z]|\d+")


@dataclass(frozen=True)
class Document:
    source: str
    group: str  # documents on one prompt share it, and so stay in one fold
    prompt: Prompt
    sentences: tuple[str, ...]
    off: tuple[bool, ...]
    genre: str = ""


def from_piece(piece: Piece) -> Document:
    labelled = piece.labelled_sentences()
    sentences, off = tuple(found.text for found, _ in labelled), tuple(is_off for _, is_off in labelled)
    return Document(PIECES, piece.prompt_id, piece.prompt, sentences, off, piece.genre)


def read_corpus(path: Path) -> Iterator[str]:
    """The documents of a plain or gzipped text file, which has a blank line between them."""
    lines: list[str] = []
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
            for line in file:
                if line.strip():
                    lines.append(line.strip())
                elif lines:
                    yield "\n".join(lines)
                    lines = []
    except (OSError, EOFError, UnicodeError) as error:
        raise BadInput(f"Cannot read {path} as UTF-8 text: {error}") from error
    if lines:
        yield "\n".join(lines)


def excerpts(source: str, texts: Sequence[str], limit: int) -> list[Document]:
    """Stretches of the texts most like essays (fewest names and numbers), each after a sentence as prompt.

    Every text gives its opening before any gives a second stretch.
    """
    rng = random.Random(0)
    tidied = sorted(
        (_SPACE_FROM_TOKENISER.sub("", text[:READ_CHARS]) for text in texts),
        key=lambda text: len(_NAME_OR_NUMBER.findall(text[:8000])) / len(text[:8000]),
    )
    streams = [_stretches(source, f"{source}-{at}", text, rng) for at, text in enumerate(tidied)]
    found = (next(stream, None) for _ in range(EXCERPTS_PER_TEXT) for stream in streams)
    return list(islice(filter(None, found), limit))


def _stretches(source: str, group: str, text: str, rng: random.Random) -> Iterator[Document]:
    sentences = (sentence.text for sentence in split_sentences(text)[:-1])
    while prompt := next((first for first in sentences if count_words(first) in PROMPT_WORDS), None):
        body = tuple(islice(sentences, rng.randint(*EXCERPT_SENTENCES)))
        if len(body) >= EXCERPT_SENTENCES[0] and count_words(" ".join(body)) >= MIN_MEAN_WORDS * len(body):
            yield Document(source, group, Prompt(prompt), body, (False,) * len(body))
