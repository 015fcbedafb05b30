"""The words that may be offered to a child, and their vectors, computed once at set-up."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scoring.downloads.cache import CachedModel
from scoring.errors import ModelUnavailable
from scoring.text.encoder import ENCODER, Vectors, load_encoder
from scoring.text.vectors import load_word_vectors

VOCABULARY_FILE = Path(__file__).parent / "data" / "vocabulary.txt"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Word:
    british: str
    american: str
    is_grave: bool  # fit for a child only when the prompt is on such a subject


@dataclass(frozen=True)
class Theme:
    name: str
    members: tuple[int, ...]  # indices of its words
    suits_stories: bool


@dataclass(frozen=True)
class Vocabulary:
    words: tuple[Word, ...]
    themes: tuple[Theme, ...]
    word_vectors: Vectors
    theme_vectors: Vectors
    associations: Vectors  # the words again, by word vectors
    senses: NDArray[np.intp]  # a (word, theme) row for each place where a word stands


@cache
def load_vocabulary() -> Vocabulary:
    words, themes = read_vocabulary()
    folder = VOCABULARY_VECTORS.path()
    try:
        word_vectors, theme_vectors = np.load(folder / "words.npy"), np.load(folder / "themes.npy")
    except (OSError, ValueError, EOFError) as error:
        raise ModelUnavailable(
            f"The top words' vectors in {folder} are damaged. Delete that folder."
        ) from error
    associations = centred_word_vectors([word.american for word in words])
    senses = np.array([(word, at) for at, theme in enumerate(themes) for word in theme.members])
    return Vocabulary(words, themes, word_vectors, theme_vectors, associations, senses)


def centred_word_vectors(phrases: Sequence[str]) -> Vectors:
    """Unit rows, less what all common words share. A phrase with no known word gets zeros."""
    rows = _mean_word_vectors(phrases)
    return unit(np.where(rows.any(axis=1, keepdims=True), rows - _centre(), 0))


@cache
def _centre() -> Vectors:
    return _mean_word_vectors([word.american for word in read_vocabulary()[0]]).mean(axis=0)


def _mean_word_vectors(phrases: Sequence[str]) -> Vectors:
    vectors = load_word_vectors()
    rows = np.zeros((len(phrases), vectors.vector_size), dtype=np.float32)
    for row, phrase in zip(rows, phrases, strict=True):
        row += sum(vectors[word] for word in phrase.split() if word in vectors)
    return unit(rows)


def read_vocabulary() -> tuple[tuple[Word, ...], tuple[Theme, ...]]:
    index_of: dict[Word, int] = {}
    themes = []
    for line in VOCABULARY_FILE.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            name, _, listed = line.partition(": ")
            members = (index_of.setdefault(_parse(entry), len(index_of)) for entry in listed.split())
            themes.append(Theme(name.removeprefix("*"), tuple(members), name.startswith("*")))
    return tuple(index_of), tuple(themes)


def _parse(entry: str) -> Word:
    british, _, american = entry.removeprefix("!").replace("_", " ").partition("/")
    return Word(british, american or british, entry.startswith("!"))


def _encode_vocabulary(folder: Path) -> None:
    words, themes = read_vocabulary()
    encode = load_encoder().encode
    word_vectors = encode([word.american for word in words])
    # A theme is what its name says and what its words have in common, which cancels their other senses.
    shared = unit(
        np.stack([word_vectors[list(theme.members)].mean(axis=0) for theme in themes])
        - word_vectors.mean(axis=0)
    )
    np.save(folder / "words.npy", word_vectors)
    np.save(folder / "themes.npy", unit(encode([theme.name for theme in themes]) + shared))


def unit(rows: Vectors) -> Vectors:
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)


def _fingerprint() -> str:
    """Names the cache folder, so that an edited vocabulary is encoded afresh."""
    source = f"{FORMAT_VERSION} {ENCODER.folder_name}".encode() + VOCABULARY_FILE.read_bytes()
    return hashlib.sha256(source).hexdigest()[:12]


VOCABULARY_VECTORS = CachedModel(
    f"top-word-vectors-{_fingerprint()}", "the top words' vectors (computed here)", _encode_vocabulary
)
