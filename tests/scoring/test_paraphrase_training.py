import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
from django.core.management import CommandError
from sklearn.ensemble import ExtraTreesRegressor

from scoring.errors import ModelUnavailable
from scoring.lab.paraphrase.evaluation.run import evaluate
from scoring.lab.paraphrase.labelled import CORPUS_FILES, LabelledPair, read_labelled_files
from scoring.lab.paraphrase.training.calibration import fit_scale
from scoring.lab.paraphrase.training.filtering import informative_columns
from scoring.lab.paraphrase.training.folds import folds_of
from scoring.lab.paraphrase.training.forests import ForestSettings, grow_forest, pack
from scoring.lab.paraphrase.training.run import train
from scoring.model_folders import MANIFEST
from scoring.paraphrase.model import load_model
from scoring.paraphrase.results import DIMENSIONS
from scoring.paraphrase.trees.model import TREES_FILE
from tests.labelled_files import run, write

PAIRS = [pair for pair in read_labelled_files(CORPUS_FILES) if not pair.is_test][-100:]
# No shipped rule would rate like this, so agreeing with it shows that the file's labels were learned.
CONTRARY = [
    replace(pair, ratings={**pair.ratings, "syntactic": 7 - pair.ratings["syntactic"]}) for pair in PAIRS
]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    file = write(folder / "pairs.csv", CONTRARY, test_from=70)
    run("train_paraphrase", file, "--model", "extra-trees", "--output", folder / "model")
    return file, folder / "model"


def test_a_trained_model_follows_its_own_labels_and_leaves_the_test_rows_out(trained):
    file, folder = trained
    own, shipped = (
        json.loads(run("evaluate_paraphrase", file, "--json", *model)) for model in (["--model", folder], [])
    )
    assert json.loads((folder / MANIFEST).read_text())["training"]["pairs"] == {"rated 1-6": 70}
    assert own["pairs"] == 30
    # Not nearer 1, since a copy is held to a high score whatever the labels say.
    assert own["table"]["syntactic"]["pearson"] > 0.3 > -0.5 > shipped["table"]["syntactic"]["pearson"]


def test_the_table_has_every_level_and_the_baseline(trained):
    table = run("evaluate_paraphrase", trained[0], "--model", trained[1])
    assert all(word in table for word in (*DIMENSIONS, "mid", "support", "weighted F1", "majority baseline"))


def test_scores_name_the_model_that_gave_them(trained):
    line = json.loads(run("score_paraphrases", trained[0], "--model", trained[1]).splitlines()[0])
    assert line["model_version"] == load_model(trained[1]).version != load_model().version


@pytest.mark.parametrize("name", [TREES_FILE, MANIFEST])
@pytest.mark.parametrize(
    "damage", [lambda path: path.write_bytes(path.read_bytes()[:-20]), lambda path: path.unlink()]
)
def test_a_damaged_model_is_refused(trained, tmp_path, name, damage):
    folder = shutil.copytree(trained[1], tmp_path / "copy")
    damage(folder / name)
    with pytest.raises(ModelUnavailable):
        load_model(folder)


def test_the_papers_features_alone_make_a_seeded_model(tmp_path):
    for name in ("first", "second"):
        train(PAIRS[:70], tmp_path / name, paper_only=True)
    model = load_model(tmp_path / "first")
    families = {name.split(".")[0] for name in model.feature_names}
    assert families == {"surface", "lexical", "syntactic", "semantic", "cohesion", "levenshtein", "overlap"}
    assert model.version == load_model(tmp_path / "second").version
    lexical = evaluate(PAIRS[70:], model).table["lexical"]
    assert lexical.agreement.weighted_f1 > lexical.majority_f1 + 0.1


def test_yes_or_no_pairs_alone_give_all_four_ratings(tmp_path, monkeypatch):
    monkeypatch.setattr("scoring.lab.paraphrase.training.pairs.BORROWED_EVERY", 60)
    judged = [
        LabelledPair(p.source, p.paraphrase, is_paraphrase=p.ratings["semantic"] > 3) for p in PAIRS[:40]
    ]
    train(judged, tmp_path)
    table = evaluate(PAIRS[70:], load_model(tmp_path)).table
    assert table["semantic"].pearson > 0.3 and table["lexical"].pearson > 0.5


def test_too_few_pairs_are_refused(tmp_path):
    with pytest.raises(CommandError, match="at least 5 pairs"):
        run("train_paraphrase", write(tmp_path / "few.csv", PAIRS[:3]), "--output", tmp_path / "model")


def test_a_source_is_never_in_two_folds():
    folds = folds_of(PAIRS)
    assert len(set(zip((pair.source for pair in PAIRS), folds, strict=True))) == len(
        {p.source for p in PAIRS}
    )
    assert len(set(folds)) == 5


def test_constant_and_doubled_features_are_dropped():
    first, second = np.random.default_rng(0).normal(size=(2, 50))
    assert informative_columns(np.column_stack([first, np.ones(50), second, -2 * first])) == [2, 3]


def test_a_packed_forest_predicts_as_scikit_learn_does():
    table = np.random.default_rng(0).integers(0, 4, size=(200, 5)).astype(np.float32)
    grown = ExtraTreesRegressor(10, min_samples_leaf=2, random_state=0).fit(table, table[:, 0] + table[:, 1])
    forest = pack(grown.estimators_)
    assert [forest.votes(row).mean() for row in table] == pytest.approx(grown.predict(table), abs=0.01)


def test_unseen_means_cannot_remember_noise():
    chance = np.random.default_rng(0)
    table, noise = chance.normal(size=(300, 5)).astype(np.float32), chance.normal(size=300)
    forest, unseen = grow_forest(
        table, noise, np.ones(300), np.arange(300) % 5, ForestSettings(25, 1, 1.0), 0
    )
    assert np.corrcoef([forest.votes(row).mean() for row in table], noise)[0, 1] > 0.8
    assert abs(np.corrcoef(unseen, noise)[0, 1]) < 0.2


def test_calibration_moves_the_cut_to_where_the_levels_part():
    means = np.linspace(2, 6, 400)
    scale = fit_scale("semantic", means, np.where(means > 4, 6.0, 2.0))
    assert scale(3.9) < 3.5 < scale(4.1)
