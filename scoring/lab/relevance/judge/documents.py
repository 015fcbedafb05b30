"""The texts that training examples are cut from: labelled pieces and excerpts of running text."""

import gzip
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from documents.words import count_words
from scoring.errors import BadInput
from scoring.lab.relevance.pieces import Piece
from scoring.relevance.results import Prompt
from scoring.text.sentences import split_sentences

PIECES = "pieces"  # the source of a document that is a labelled piece
EXCERPT_SENTENCES = (12, 36)  # the least and the most, as in a school essay
OPENING_CHARS = 8000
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
    """Openings of the texts most like essays (fewest names and numbers); the first sentence is the prompt.

    Later stretches of a text wander, and would teach the model to accept that.
    """
    rng = random.Random(0)
    openings = sorted(
        (_SPACE_FROM_TOKENISER.sub("", text[:OPENING_CHARS]) for text in texts),
        key=lambda text: len(_NAME_OR_NUMBER.findall(text)) / len(text),
    )
    documents: list[Document] = []
    for opening in openings:
        sentences = [sentence.text for sentence in split_sentences(opening)[:-1]]
        first = next((at for at, text in enumerate(sentences) if count_words(text) in PROMPT_WORDS), 0)
        body = tuple(sentences[first + 1 :][: rng.randint(*EXCERPT_SENTENCES)])
        if len(body) >= EXCERPT_SENTENCES[0] and count_words(" ".join(body)) >= MIN_MEAN_WORDS * len(body):
            group = f"{source}-{len(documents)}"
            documents.append(Document(source, group, Prompt(sentences[first]), body, (False,) * len(body)))
        if len(documents) == limit:
            break
    return documents
