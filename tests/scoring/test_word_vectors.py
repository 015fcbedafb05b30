import gzip

import numpy as np
import pytest

from scoring.errors import ModelUnavailable
from scoring.paraphrase.networks.inputs import WordInputs
from scoring.text.vectors import load_word_vectors

VECTORS = {"Dog": [9, 9, 9], "dog": [1, 2, 3], "Paris": [4, 5, 6.5], "</s>": [0, 0, 0]}
GLOVE = "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in VECTORS.items()).encode()
BINARY = b"".join(word.encode() + b" " + np.float32(row).tobytes() + b"\n" for word, row in VECTORS.items())


@pytest.fixture
def choose(tmp_path, monkeypatch):
    def write(name, content):
        (tmp_path / name).write_bytes(content)
        monkeypatch.setenv("DRAFTLIGHT_WORD_VECTORS", str(tmp_path / name))

    monkeypatch.setenv("DRAFTLIGHT_CACHE_DIR", str(tmp_path / "cache"))
    return write


def test_the_default_vectors_know_related_words():
    vectors = load_word_vectors()
    assert vectors.vector_size == 300
    assert vectors.similarity("dog", "puppy") > 0.7 > vectors.similarity("dog", "tax")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("glove.txt", GLOVE + b". . . 7 8 9\n"),
        ("glove.txt.gz", gzip.compress(GLOVE)),
        ("word2vec.vec", b"4 3\n" + GLOVE),
        ("word2vec.bin", b"4 3\n" + BINARY),
    ],
    ids=["glove", "gzipped", "text", "binary"],
)
def test_another_file_by_the_setting(choose, name, content):
    choose(name, content)
    vectors = load_word_vectors()
    assert {word: vectors[word].tolist() for word in vectors.index_to_key} == {
        "dog": [1, 2, 3],
        "paris": [4, 5, 6.5],
    }


@pytest.mark.parametrize("content", [b"", b"These are notes.\nNot vectors.\n", b"9 3\n" + BINARY])
def test_a_file_that_holds_no_vectors(choose, content):
    choose("notes.txt", content)
    with pytest.raises(ModelUnavailable, match="as word2vec or GloVe"):
        load_word_vectors()


def test_a_missing_file(monkeypatch, tmp_path):
    monkeypatch.setenv("DRAFTLIGHT_WORD_VECTORS", str(tmp_path / "absent.bin"))
    with pytest.raises(ModelUnavailable, match="not a file"):
        load_word_vectors()


def test_networks_trained_with_a_release_still_know_the_default_vectors():
    assert WordInputs().fingerprint == "92bc638d3f9d"
