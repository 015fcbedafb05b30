import json

import pytest
from django.core.management import CommandError

from scoring.lab.paraphrase.experiments.populations import read_populations
from scoring.lab.paraphrase.labelled import CORPUS_FILES, read_labelled_pairs
from scoring.model_folders import MANIFEST
from scoring.paraphrase.results import DIMENSIONS
from tests.labelled_files import run, write
from tests.needs import needs_torch
from tests.tiny_networks import TRAINING_PAIRS, tiny_encoder

pytestmark = needs_torch

CHILDREN = [pair for pair in read_labelled_pairs(CORPUS_FILES[1]) if not pair.is_test][:90:3]


def sources(pairs):
    return {pair.source for pair in pairs}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("experiments")
    first = write(folder / "first.csv", TRAINING_PAIRS[:90:3], test_from=22)
    return first, write(folder / "second.csv", CHILDREN)


@pytest.fixture(scope="module")
def flags(tmp_path_factory):
    encoder = tiny_encoder(tmp_path_factory.mktemp("encoder"))
    return ["--encoder", encoder, "--epochs", 1, "--work", tmp_path_factory.mktemp("work")]


def test_the_first_experiment_tables_every_model_and_level(files, flags):
    tables = run("experiment_transfer", *files, *flags)
    results = [json.loads(line) for line in run("experiment_transfer", *files, *flags, "--json").splitlines()]
    lexical = {each["model"]: each["other"]["table"]["lexical"] for each in results}
    assert list(lexical) == ["paper-features", "extra-trees", "siamese", "bert"]
    assert lexical["extra-trees"]["agreement"]["weighted_f1"] > lexical["extra-trees"]["majority_f1"]
    assert f"{lexical['bert']['agreement']['weighted_f1']:.3f}"[1:] in tables
    assert all(
        word in tables for word in (*DIMENSIONS, "mid (", "majority baseline", "(30 pairs)", "test rows")
    )


def test_the_second_experiment_starts_from_the_first_ones_networks(files, flags):
    options = [*files, *flags, "--models", "siamese"]
    run("experiment_transfer", *options)
    manifest = flags[-1] / "siamese" / MANIFEST
    written = manifest.stat().st_mtime_ns
    tuning = ["experiment_fine_tuning", *options, "--pairs", 12, "--splits", 2]
    splits = json.loads(run(*tuning, "--json"))["splits"]
    assert manifest.stat().st_mtime_ns == written
    assert [split["tuning_pairs"] + split["after"]["pairs"] for split in splits] == [30, 30]
    assert all(split["before"]["table"] != split["after"]["table"] for split in splits)
    assert "±" in run(*tuning).split("| siamese")[1]
    run("experiment_transfer", *options, "--seed", 1)
    assert json.loads(manifest.read_text())["training"]["seed"] == 1


def test_trees_are_grown_again_with_the_new_pairs(files):
    options = ["--models", "paper-features", "--pairs", 12, "--splits", 1, "--json"]
    (split,) = json.loads(run("experiment_fine_tuning", *files, *options))["splits"]
    assert split["before"]["table"] != split["after"]["table"]


def test_no_split_of_the_corpus_fits_on_a_frozen_row_or_a_tested_source():
    populations = read_populations(*CORPUS_FILES, [])
    splits = [populations.tuning_split(67, seed) for seed in range(5)]
    for tuning, tests in splits:
        assert abs(len(tuning) - 67) <= 6 and all(pair.is_test for pair in tests)
        assert not any(pair.is_test for pair in populations.training + tuning)
        assert sources(populations.training + tuning).isdisjoint(sources(tests + populations.own_tests))
    assert len({frozenset(sources(tuning)) for tuning, _ in splits}) == 5


def test_a_source_in_both_files_is_not_tested(files, tmp_path):
    second = write(tmp_path / "second.csv", TRAINING_PAIRS[:5] + CHILDREN)
    assert sources(read_populations(tmp_path / files[0], tmp_path / second, []).tests) == sources(CHILDREN)


@pytest.mark.parametrize(
    ("second", "message"), [(TRAINING_PAIRS[:5], "also trained on"), (CHILDREN[:2], "at least two sources")]
)
def test_a_second_file_that_cannot_be_split_is_explained(files, tmp_path, second, message):
    with pytest.raises(CommandError, match=message):
        run("experiment_fine_tuning", files[0], write(tmp_path / "second.csv", second))
