import math
import subprocess
import sys

import numpy as np
import pytest

import scoring
from scoring.errors import BadInput, ModelUnavailable
from scoring.lab.relevance.methods.whitening import fit_whitening
from scoring.relevance.methods.compare import compare_methods
from scoring.relevance.methods.encoder import mend_spelling
from scoring.relevance.methods.tfidf import TfIdf
from scoring.relevance.methods.whitening import load_whitening
from scoring.relevance.methods.word_table import WordTable, load_word_table, read_word_table
from scoring.text.encoder import load_encoder
from scoring.text.terms import terms

READING_METHODS = ["tfidf", "word2vec", "idf-embeddings", "weighted-embeddings", "combination", "encoder"]
PROMPTS = [
    "Dogs and other pets",
    "Some people say that the government should raise taxes on petrol. Others fear that prices would rise. "
    "What do you think?",
]
SENTENCES = ["My dogs don’t like the neighbour’s cat.", "Higher taxes make petrol too expensive."]


@pytest.mark.parametrize("name", [name for name in READING_METHODS if name != "word2vec"])
def test_a_sentence_is_nearest_to_its_own_prompt(name):
    assert scoring.load_method(name).similarity(SENTENCES, PROMPTS).argmax(axis=1).tolist() == [0, 1]


def test_function_words_sway_a_plain_sum_more_than_a_weighted_one():
    sentences = ["Puppy.", "But that is not what it would have been if they had a puppy."]
    plain, weighted = (
        scoring.load_method(name).similarity(sentences, ["Dogs"])[:, 0]
        for name in ("word2vec", "weighted-embeddings")
    )
    assert plain[0] > 0.6
    assert plain[1] < weighted[1]


@pytest.mark.parametrize("name", [*READING_METHODS, "random"])
def test_a_score_does_not_depend_on_what_else_is_scored(name):
    method = scoring.load_method(name)
    alone = [[method.similarity([sentence], [prompt]).item() for prompt in PROMPTS] for sentence in SENTENCES]
    np.testing.assert_allclose(method.similarity(SENTENCES, PROMPTS), alone, atol=1e-6)


@pytest.mark.parametrize("name", READING_METHODS)
def test_capitals_and_quotes_change_nothing(name):
    method = scoring.load_method(name)
    retyped = [sentence.upper().replace("’", "'") for sentence in SENTENCES]
    shouted = [prompt.upper() for prompt in PROMPTS]
    np.testing.assert_array_equal(method.similarity(retyped, shouted), method.similarity(SENTENCES, PROMPTS))


@pytest.mark.parametrize("name", READING_METHODS)
def test_texts_without_words(name):
    method = scoring.load_method(name)
    assert not method.similarity(["", "?! 👍🏿"], [*PROMPTS, ""]).any()
    assert not method.similarity(SENTENCES, [""]).any()
    assert np.isfinite(method.similarity(["xqzvk 李明 \ud800"], PROMPTS)).all()
    assert method.similarity([], PROMPTS).shape == (0, 2)


def test_tfidf_follows_the_papers_formula():
    table = WordTable(["the", "dog"], np.float32([1, 2]), np.float32([1, 1]), unseen_idf=3)
    score = TfIdf(table).similarity(["The dog, the end."], ["Dog"]).item()
    assert score == pytest.approx(2 / math.hypot(2 * 1, 2, 3))


def test_embeddings_see_a_topic_without_shared_words():
    sentence = ["The puppy chased a kitten."]
    assert scoring.load_method("tfidf").similarity(sentence, PROMPTS[:1]).item() == 0
    assert scoring.load_method("weighted-embeddings").similarity(sentence, PROMPTS[:1]).item() > 0.4


def test_the_encoder_reads_through_misspellings():
    assert (
        mend_spelling("Teh goverment helps the enviroment, Zoë")
        == "teh government helps the environment, zoë"
    )
    scores = scoring.load_method("encoder").similarity(
        ["The goverment acts.", "The government acts."], PROMPTS
    )
    np.testing.assert_array_equal(*scores)


def test_whitening_removes_what_sentences_share(tmp_path):
    sentences = [
        f"In my own humble opinion I really think that I like {thing}." for thing in ("tea", "maths", "snow")
    ]
    fit_whitening(sentences).save(tmp_path / "whitening.npz")
    before = load_encoder().encode(sentences)
    after = load_whitening(tmp_path / "whitening.npz")(before)
    assert after[0] @ after[1] < 0 < before[0] @ before[1]


def test_terms_are_the_same_in_tokenised_text():
    expected = ["sam", "dog", "can", "not", "eat", "ice", "cream", "and", "does", "not"]
    assert terms("Sam’s dog can't eat ice-cream and doesn't") == expected
    assert terms("Sam 's dog ca n't eat ice - cream and does n't") == expected


def test_the_shipped_table_plays_down_function_words():
    table = load_word_table()
    assert table.idf("the") < table.idf("i") < table.idf("school") < table.idf("giraffe") < table.unseen_idf
    assert table.weight("although") < 0 and table.weight("film") > 1.5
    assert np.abs(table.weights).max() < 5


def test_the_comparison_has_the_papers_methods_and_ends_with_the_default():
    scores = compare_methods(SENTENCES, PROMPTS[0])
    assert [name for name in scores if name != "skip-thoughts"] == READING_METHODS
    assert scores["encoder"][0] > scores["encoder"][1]


def test_mistakes_get_a_plain_message(tmp_path):
    with pytest.raises(BadInput, match="Choose one of: random, majority"):
        scoring.load_method("bm25")
    with pytest.raises(BadInput, match="not one string"):
        scoring.load_method("tfidf").similarity(SENTENCES, "Pets")
    with pytest.raises(BadInput, match="evaluate_relevance"):
        scoring.load_method("majority").similarity(SENTENCES, PROMPTS)
    (tmp_path / "damaged.npz").write_bytes(b"not arrays")
    np.savez(tmp_path / "newer.npz", format_version=99)
    for name, message in [("damaged.npz", "train_word_weights"), ("newer.npz", "version 99")]:
        with pytest.raises(ModelUnavailable, match=message):
            read_word_table(tmp_path / name)


def test_importing_the_package_or_the_table_reader_loads_no_model_library():
    code = "import sys, scoring, documents.tables; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
