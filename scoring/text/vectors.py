"""Word vectors, converted once into the cache and memory-mapped from there."""

import hashlib
import json
import os
import tempfile
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from documents.words import WORD, fold
from scoring.downloads.cache import CachedModel
from scoring.downloads.sources import SPACY_VERSION, fetch_spacy_pipeline
from scoring.errors import ModelUnavailable
from scoring.text.lexicon import load_lexicon, load_rare_words
from scoring.text.pipeline import import_spacy

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

SETTING = "DRAFTLIGHT_WORD_VECTORS"
COPIED_ROWS = 20_000  # at a time, so that converting needs little memory


def load_word_vectors() -> "KeyedVectors":
    """Keys are folded words, in no useful order; the vectors are as published, not normalised."""
    return _open(chosen_word_vectors().path())


def chosen_word_vectors() -> CachedModel:
    """The word2vec or GloVe file that the setting names, or else the default."""
    if not (chosen := os.environ.get(SETTING)):
        return WORD_VECTORS
    source = Path(chosen).expanduser().resolve()
    if not source.is_file():
        raise ModelUnavailable(f"{SETTING} names {source}, which is not a file. Correct it or unset it.")
    stamp = f"{source} {source.stat().st_size} {source.stat().st_mtime_ns}"
    folder_name = f"word-vectors-{hashlib.sha256(stamp.encode()).hexdigest()[:12]}"
    return CachedModel(folder_name, f"the word vectors in {source.name}", partial(_convert_file, source))


@cache
def _open(folder: Path) -> "KeyedVectors":
    from gensim.models import KeyedVectors

    # Assembled by hand, because gensim's own format is pickle.
    try:
        rows = np.load(folder / "vectors.npy", mmap_mode="r")
        words = (folder / "words.txt").read_text(encoding="utf-8").split("\n")
    except (OSError, ValueError, EOFError) as error:
        raise ModelUnavailable(f"The word vectors in {folder} are damaged. Delete that folder.") from error
    vectors = KeyedVectors(rows.shape[1])
    vectors.vectors = np.asarray(rows)
    vectors.index_to_key = words
    vectors.key_to_index = {word: row for row, word in enumerate(words)}
    return vectors


def _convert_spacy(folder: Path) -> None:
    import srsly

    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        fetch_spacy_pipeline("en_core_web_lg", Path(scratch))
        vocabulary = Path(scratch) / "vocab"
        spacy = import_spacy()
        row_of = srsly.read_msgpack(vocabulary / "key2row")
        strings = json.loads((vocabulary / "strings.json").read_bytes())
        keys = ((word, spacy.strings.get_string_id(word)) for word in strings)
        entries = ((word, row_of[key]) for word, key in keys if key in row_of)
        _write(entries, np.load(vocabulary / "vectors", mmap_mode="r"), folder)


def _convert_file(source: Path, folder: Path) -> None:
    from gensim.models import KeyedVectors
    from gensim.utils import open as open_compressed

    try:
        with open_compressed(source, "rb") as file:
            first, second = file.readline(100_000).split(), file.readline(100_000).split()
        has_header = len(first) == 2 and all(field.isdigit() for field in first)  # GloVe has none
        is_text = not has_header or (len(second) == int(first[1]) + 1 and b"".join(second[1:]).isascii())
        if has_header:
            loaded = KeyedVectors.load_word2vec_format(source, binary=not is_text, unicode_errors="replace")
            words, rows = loaded.index_to_key, loaded.vectors
        else:
            words, rows = _read_glove(source, len(first) - 1)
        _write(((word, row) for row, word in enumerate(words) if word), rows, folder)
    except (ValueError, EOFError, OSError) as error:
        raise ModelUnavailable(
            f"Could not read {source} as word2vec or GloVe vectors ({error}). Correct or unset {SETTING}."
        ) from error


def _read_glove(source: Path, dimensions: int) -> tuple[list[str], NDArray[np.float32]]:
    """gensim's reader stops at the keys with spaces in them that the largest GloVe release has."""
    from gensim.utils import open as open_compressed

    words, rows = [], []
    with open_compressed(source, "rb") as file:
        for line in filter(bytes.strip, file):
            word, *numbers = line.rstrip().rsplit(b" ", dimensions)
            words.append(word.decode(errors="replace"))
            rows.append(np.array(numbers, dtype=np.float32))
    return words, np.stack(rows)


def _write(entries: Iterable[tuple[str, int]], rows: NDArray[np.float32], folder: Path) -> None:
    """Keeps one vector for each folded word: that of its lower-case spelling, where there is one."""
    row_of: dict[str, int] = {}
    for word, row in entries:
        folded = fold(word)
        if WORD.fullmatch(folded) and (word == folded or folded not in row_of):
            row_of[folded] = row
    if not row_of or not rows.shape[1]:
        raise ValueError("it holds no word with a vector")
    words = _english_first(list(row_of))
    kept = np.array([row_of[word] for word in words])
    target = np.lib.format.open_memmap(folder / "vectors.npy", "w+", np.float32, (len(kept), rows.shape[1]))
    for start in range(0, len(kept), COPIED_ROWS):
        target[start : start + COPIED_ROWS] = rows[kept[start : start + COPIED_ROWS]]
    target.flush()
    (folder / "words.txt").write_text("\n".join(words), encoding="utf-8")


def _english_first(words: list[str]) -> list[str]:
    """Kept together, real words are nearly all that is paged in. The fingerprint's rows stay in place."""
    lexicon, rare, step = load_lexicon(), load_rare_words(), fingerprint_step(len(words))
    movable = (word for row, word in enumerate(words) if row % step)
    moved = iter(sorted(movable, key=lambda word: word not in lexicon and word not in rare))
    return [next(moved) if row % step else word for row, word in enumerate(words)]


def fingerprint_step(row_count: int) -> int:
    """A trained network knows its word vectors by rows that lie this far apart."""
    return max(row_count // 100, 1)


WORD_VECTORS = CachedModel(
    f"en_core_web_lg-{SPACY_VERSION}-vectors", "the word vectors (400 MB)", _convert_spacy
)
