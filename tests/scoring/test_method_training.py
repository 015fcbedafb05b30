import gzip
import io
import math
import random

import numpy as np
import pytest
from django.core.management import CommandError, call_command
from scipy import sparse

from scoring.errors import ModelUnavailable
from scoring.lab.relevance.methods.corpus import read_corpus
from scoring.lab.relevance.methods.word_weights import cost_and_gradient, draw_triples, train_word_table
from scoring.relevance.methods import skip_thoughts
from scoring.relevance.methods.word_table import chosen_word_table
from tests.needs import needs_torch

TOPICS = [
    ["dog", "cat", "puppy", "kitten"],
    ["tax", "budget", "income", "bank"],
    ["piano", "violin", "guitar", "song"],
]
FILLERS = ["although", "very", "seven", "perhaps", "yellow", "never"]


@pytest.fixture(scope="module")
def text_file(tmp_path_factory):
    """60 documents of 10 sentences; the topic words belong to the document, and the fillers do not."""
    chance = random.Random(0)
    documents = [
        " ".join(f"The {' '.join(chance.sample(FILLERS, 3))} {chance.choice(topic)}." for _ in range(10))
        for topic in TOPICS * 20
    ]
    path = tmp_path_factory.mktemp("corpus") / "text.txt.gz"
    path.write_bytes(gzip.compress("\n\n".join(documents).encode()))
    return path


def test_the_command_learns_idf_and_weights(text_file, tmp_path, monkeypatch):
    call_command("train_word_weights", text_file, output=tmp_path / "mine.npz", stdout=io.StringIO())
    monkeypatch.setenv("DRAFTLIGHT_WORD_WEIGHTS", str(tmp_path / "mine.npz"))
    table = chosen_word_table()
    with_dog = gzip.decompress(text_file.read_bytes()).count(b"dog.")
    assert table.idf("dog") == pytest.approx(math.log(600 / (1 + with_dog)), abs=0.01)
    assert table.idf("unseen") == pytest.approx(math.log(600))
    assert min(table.weight(word) for topic in TOPICS for word in topic) > max(map(table.weight, FILLERS))


def test_shares_give_a_small_file_its_say(text_file, tmp_path):
    (tmp_path / "diary.txt").write_text("I ran. I fell. I cried.")
    corpus = read_corpus([text_file, tmp_path / "diary.txt"])
    assert train_word_table(corpus, epochs=1).idf("i") == pytest.approx(math.log(603 / 4))
    assert train_word_table(corpus, [1, 1], epochs=1).idf("i") == pytest.approx(math.log(2), abs=0.01)


def test_neighbours_are_near_and_in_the_same_document(text_file):
    corpus = read_corpus([text_file])
    sentences, neighbours, _ = draw_triples(corpus, corpus.sentence_shares(None), np.random.default_rng(0)).T
    assert (sentences // 10 == neighbours // 10).all()
    assert (sentences != neighbours).all() and 1.5 < np.abs(sentences - neighbours).mean() < 2.5


def test_blank_lines_between_single_sentences_do_not_part_documents(tmp_path):
    (tmp_path / "story.txt").write_text("We ran.\n\nIt rained.\n\nWe hid.\n\nIt stopped.", encoding="utf-16")
    corpus = read_corpus([tmp_path / "story.txt"])
    assert len(corpus) == 4 and len(set(corpus.documents)) == 1


def test_the_gradient_matches_finite_differences():
    chance = np.random.default_rng(0)
    counts = sparse.csr_array(chance.integers(0, 3, (30, 8)).astype(float))
    vectors, weights = chance.normal(size=(8, 5)), chance.uniform(0.5, 1.5, 8)
    cost, gradient = cost_and_gradient(counts, vectors, weights)
    nudged = [cost_and_gradient(counts, vectors, weights + step)[0] for step in np.eye(8) * 1e-6]
    assert cost > 0
    np.testing.assert_allclose(gradient, (np.array(nudged) - cost) / 1e-6, atol=1e-4)


def test_training_commands_refuse_what_they_cannot_use(text_file, tmp_path):
    (tmp_path / "short.txt").write_text("Only this.")
    for arguments, message in [
        ([tmp_path / "absent.txt"], "is not a file"),
        ([tmp_path / "short.txt"], "fewer than 3 sentences"),
        ([text_file, "--shares", "1", "2"], "one share above zero for each file"),
        ([text_file, "--output", tmp_path / "absent" / "table.npz"], "folder that exists"),
    ]:
        with pytest.raises(CommandError, match=message):
            call_command("train_word_weights", *arguments)


def test_untrained_skip_thoughts_says_how_to_train_it(tmp_path, monkeypatch):
    monkeypatch.setenv("DRAFTLIGHT_CACHE_DIR", str(tmp_path))
    with pytest.raises(ModelUnavailable, match="manage train_skip_thoughts"):
        skip_thoughts.load_skip_thoughts()


@needs_torch
def test_skip_thoughts_learns_which_sentences_share_neighbours(tmp_path, monkeypatch):
    monkeypatch.setattr(skip_thoughts, "cache_dir", lambda: tmp_path)
    # The word vectors put dog beside puppy; only training can put it beside tax.
    documents = ["Dog. Dog. Tax. Tax. " * 5, "Puppy. Puppy. Budget. Budget. " * 5]
    (tmp_path / "text.txt").write_text("\n\n".join(documents))
    output = io.StringIO()
    call_command("train_skip_thoughts", tmp_path / "text.txt", steps=60, hidden=32, stdout=output)
    first, last = (float(word) for word in output.getvalue().split() if word[0].isdigit())
    assert last < first - 1
    tax, puppy = skip_thoughts.load_skip_thoughts().similarity(["Tax.", "Puppy."], ["Dog."])[:, 0]
    assert tax > puppy


@needs_torch
def test_the_served_gru_equals_the_trained_one(tmp_path):
    from scoring.lab.relevance.methods.skip_thoughts import Batcher, Network

    text_file = tmp_path / "uneven.txt"
    text_file.write_text("Dogs bark. The old cat sleeps all day. Birds sing loudly.")
    batcher = Batcher(read_corpus([text_file]))
    network = Network(batcher.dimensions, hidden=16)
    served = skip_thoughts.SkipThoughts(network.encoder_weights())
    np.testing.assert_allclose(
        served.embed(["Dogs bark.", "The old cat sleeps all day."]),
        network.encode(batcher(np.array([0, 1]))).detach().numpy(),
        atol=1e-4,
    )
