"""Running text as arrays of word numbers."""

import gzip
import zlib
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from scoring.errors import BadInput
from scoring.text.sentences import split_sentences
from scoring.text.terms import terms

MIN_SENTENCES = 3  # a sentence, a neighbour and another


@dataclass(frozen=True)
class Corpus:
    words: list[str]
    tokens: NDArray[np.int32]  # indices into `words`, sentence after sentence
    starts: NDArray[np.int64]  # sentence i is tokens[starts[i] : starts[i + 1]]
    documents: NDArray[np.int32]  # each sentence's document
    files: NDArray[np.int32]  # each sentence's file

    def __len__(self) -> int:
        return len(self.documents)

    def sentence_shares(self, file_shares: Sequence[float] | None) -> NDArray[np.float64]:
        """How much each sentence counts, summing to 1. Without `file_shares`, all count the same."""
        sizes = np.bincount(self.files)
        if file_shares is None:
            return np.full(len(self), 1 / len(self))
        check_shares(file_shares, len(sizes))
        return (np.array(file_shares) / sum(file_shares) / sizes)[self.files]


def check_shares(file_shares: Sequence[float] | None, file_count: int) -> None:
    if file_shares is not None and (
        len(file_shares) != file_count or not all(0 < share < np.inf for share in file_shares)
    ):
        raise BadInput(f"Give one share above zero for each file: there are {file_count}.")


def read_corpus(paths: Sequence[Path], most_sentences: int | None = None) -> Corpus:
    """Plain or gzipped text with blank lines between documents, up to `most_sentences` of each file."""
    for path in paths:
        if not path.is_file():
            raise BadInput(f"{path} is not a file. Name one or more text files, plain or gzipped.")
    number_of: dict[str, int] = {}
    tokens, starts, documents, files = array("i"), array("q", [0]), array("i"), array("i")
    document = 0
    for file, path in enumerate(paths):
        before = len(files)
        for block in tqdm(_blocks(path), desc=f"Reading {path.name}", unit=" documents", disable=None):
            document += 1
            for sentence in split_sentences(block):
                tokens.extend([number_of.setdefault(term, len(number_of)) for term in terms(sentence.text)])
                starts.append(len(tokens))
                documents.append(document)
                files.append(file)
            if most_sentences and len(files) - before >= most_sentences:
                break
        if len(files) - before < MIN_SENTENCES:
            raise BadInput(f"{path} has fewer than {MIN_SENTENCES} sentences. Training needs running text.")
        if document - documents[before] + 1 > (len(files) - before) / MIN_SENTENCES:
            # So short that the blank lines part paragraphs, not documents.
            documents[before:] = array("i", [document]) * (len(files) - before)
    return Corpus(list(number_of), *map(np.array, (tokens, starts, documents, files)))


def _blocks(path: Path) -> Iterator[str]:
    lines: list[str] = []
    try:
        with path.open("rb") as raw:
            opener = gzip.open if raw.read(2) == b"\x1f\x8b" else open
        with opener(path, "rb") as raw:
            encoding = "utf-16" if raw.read(2) in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
        with opener(path, "rt", encoding=encoding, errors="replace") as file:
            for line in file:
                if line.strip():
                    lines.append(line)
                elif lines:
                    yield "".join(lines)
                    lines = []
    except (OSError, EOFError, zlib.error) as error:
        raise BadInput(f"Could not read {path}: {error}") from error
    if lines:
        yield "".join(lines)
