import json
import shutil

import numpy as np
import pytest

from scoring.errors import BadInput, ModelUnavailable
from scoring.lab.relevance.evaluation.tangents import describe, evaluate_tangents
from scoring.lab.relevance.pieces import ESSAYS_DIR, read_pieces
from scoring.model_folders import MANIFEST
from scoring.relevance.judge.calibration import fit_calibration, sigmoid
from scoring.relevance.judge.folder import ARRAYS_FILE, SHIPPED_DIR
from scoring.relevance.judge.models import load_models
from tests.needs import needs_torch

PIECE = """
[[prompt]]
id = "pets-01"
genre = "description"
text = "Write about your pet."
[[prompt.piece]]
writer = "child"
text = '''I have a dog. He is brown and fluffy. {}Taxes rose in France. The minister resigned.]]
We walk him daily.'''
"""


def test_the_test_third_shares_no_prompt_with_training():
    train, test = read_pieces("train") + read_pieces(None, ESSAYS_DIR), read_pieces("test")
    assert {piece.prompt.text for piece in train}.isdisjoint(piece.prompt.text for piece in test)
    assert len({piece.prompt_id for piece in test}) >= 70
    assert 0.4 < np.mean([bool(piece.tangents) for piece in read_pieces("train")]) < 0.6


def test_brackets_label_sentences_and_are_counted(tmp_path):
    (tmp_path / "pets.toml").write_text(PIECE.format("[["))
    pieces = read_pieces("train", tmp_path)
    assert [off for _, off in pieces[0].labelled_sentences()] == [False, False, True, True, False]
    report = evaluate_tangents(pieces, load_models())
    normal = report.outcomes["normal"]
    assert (normal.caught.count, normal.caught.of, normal.false_flags.count, normal.false_flags.of) == (
        2,
        2,
        0,
        3,
    )
    assert "100.0% (2/2)" in describe(report)


def test_unpaired_brackets_are_refused(tmp_path):
    (tmp_path / "pets.toml").write_text(PIECE.format(""))
    with pytest.raises(BadInput, match="pets-01"):
        read_pieces("train", tmp_path)


def test_calibration_recovers_the_true_odds():
    rng = np.random.default_rng(0)
    log_odds = rng.normal(0, 4, 20_000)
    fitted = fit_calibration(log_odds, rng.random(len(log_odds)) < sigmoid(0.5 * log_odds - 1))
    assert (fitted.slope, fitted.intercept) == pytest.approx((0.5, -1), abs=0.06)


def test_a_misspelt_word_is_matched_to_its_correct_form():
    lexicon = load_models().space.lexicon
    assert lexicon.terms("becuase of the enviroment") == lexicon.terms("environment")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [(MANIFEST, json.dumps({"format": 0}), "another version"), (ARRAYS_FILE, "broken", "damaged")],
)
def test_unusable_model_files_name_the_mend(tmp_path, name, content, message):
    shutil.copytree(SHIPPED_DIR, tmp_path, dirs_exist_ok=True)
    (tmp_path / name).write_text(content)
    with pytest.raises(ModelUnavailable, match=f"{message}.*train_relevance"):
        load_models(tmp_path)


@needs_torch
def test_training_writes_models_that_have_learned(tmp_path):
    from scoring.lab.relevance.judge.train import Recipe, train_relevance

    pieces = read_pieces("train")
    corpus = tmp_path / "essays.txt"
    corpus.write_text(
        "\n\n".join(essay.text for essay in read_pieces(None, ESSAYS_DIR)[:10]), encoding="utf-8"
    )
    train_relevance(
        pieces[::17], [corpus], tmp_path / "model", Recipe(folds=2, rounds=2, epochs=3, prose_networks=1)
    )
    models = load_models(tmp_path / "model")
    assert models.version != load_models().version
    bands = evaluate_tangents(pieces[8::17], models).bands
    assert bands[-1].observed > 2 * bands[0].observed
