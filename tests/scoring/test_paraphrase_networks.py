import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from django.core.management import CommandError

from scoring.errors import BadInput, ModelUnavailable
from scoring.lab.paraphrase.labelled import LabelledPair
from scoring.lab.paraphrase.networks.fine_tuning import fine_tune
from scoring.lab.paraphrase.networks.settings import NetworkSettings
from scoring.lab.paraphrase.networks.training import train_network
from scoring.paraphrase.model import SHIPPED_MODEL, load_model, open_folder
from scoring.paraphrase.networks.inputs import MAX_WORDS, TokenInputs, WordInputs
from scoring.paraphrase.networks.model import GRAPH_FILE, TOKENIZER_FILE, WEIGHTS_FILE
from scoring.paraphrase.networks.outputs import prediction_of
from scoring.paraphrase.rating import rate_paraphrase
from scoring.paraphrase.results import DIMENSIONS, level_of
from tests.labelled_files import run, write
from tests.needs import needs_torch
from tests.tiny_networks import TRAINING_PAIRS, tiny_encoder, tiny_siamese

pytestmark = needs_torch

KINDS = ["siamese", "bert"]
SOURCES = list(dict.fromkeys(pair.source for pair in TRAINING_PAIRS))
# A rule that even an untrained encoder can learn, and that no real rater follows.
LIKED, DISLIKED = " ".join(["blood"] * 20), " ".join(["the"] * 20)


def ruled(sources, dimensions=DIMENSIONS, liked=6):
    scores = {LIKED: liked, DISLIKED: 7 - liked}
    return [
        LabelledPair(source, text, dict.fromkeys(dimensions, score))
        for source in sources
        for text, score in scores.items()
    ]


def liking(folder, dimension="quality"):
    """How much higher the liked text scores, on a source that no test trains on."""
    liked, disliked = (load_model(folder).predict_texts(SOURCES[-1], text) for text in (LIKED, DISLIKED))
    return liked.scores[dimension] - disliked.scores[dimension]


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return tiny_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="module")
def trained(tmp_path_factory, encoder):
    folder = tmp_path_factory.mktemp("networks")
    file = write(folder / "pairs.csv", ruled(SOURCES[:-1]), test_from=30)
    for kind, flags in {"siamese": [], "bert": ["--encoder", encoder]}.items():
        run("train_paraphrase", file, "--model", kind, "--output", folder / kind, "--epochs", 10, *flags)
    return folder


@pytest.mark.parametrize("kind", KINDS)
def test_a_network_learns_a_small_file_and_serves_the_commands(trained, kind):
    file, folder = trained / "pairs.csv", trained / kind
    report = json.loads(run("evaluate_paraphrase", file, "--model", folder, "--json"))
    scored = json.loads(run("score_paraphrases", file, "--model", folder).splitlines()[0])
    training = open_folder(folder).training
    assert all(liking(folder, dimension) > 1 for dimension in DIMENSIONS)
    assert (training["pairs"], training["validation_pairs"]) == ({"rated 1-6": 22}, 8)
    assert report["pairs"] == len(ruled(SOURCES[:-1])) - 30
    assert scored["model_version"].startswith(kind) and 0 <= scored["uncertainty"] <= 1


@pytest.mark.parametrize("kind", KINDS)
def test_the_served_graph_agrees_with_torch_on_a_padded_batch(trained, kind):
    from scoring.lab.paraphrase.networks.storage import load_network

    network, model = load_network(open_folder(trained / kind)), load_model(trained / kind)
    texts = [(SOURCES[0], LIKED), ("Ice melts.", DISLIKED[:23]), (SOURCES[1] * 9, DISLIKED * 9)]
    logits = network(**network.batch([network.read_pair(*pair) for pair in texts])).detach().numpy()
    for pair, row in zip(texts, logits, strict=True):
        tolerance = 0.3 if network.is_quantised else 0.01
        assert model.predict_texts(*pair).scores == pytest.approx(prediction_of(row).scores, abs=tolerance)


@pytest.mark.parametrize("kind", KINDS)
def test_any_text_gets_the_same_rating_on_any_thread(trained, kind):
    model = load_model(trained / kind)
    texts = ["?!", "🙂", "зима", "zxqv " * 400, "a." * 1000, "\ud800 ice", LIKED]

    def rate(text):
        return rate_paraphrase("Ice melts.", text, model=model)

    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(rate, texts))
    assert results == [rate(text) for text in texts]
    assert all(1 <= result.semantic.score <= 6 for result in results)


def test_serving_loads_no_training_library(trained):
    script = (
        "import sys; from scoring.paraphrase.model import load_model\n"
        "for folder in sys.argv[1:]: load_model(folder).predict_texts('Ice melts.', 'Ice turns to water.')\n"
        "print(sorted({'torch', 'transformers', 'safetensors', 'onnx'} & set(sys.modules)))"
    )
    command = [sys.executable, "-c", script, *(trained / kind for kind in KINDS)]
    assert subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True).strip() == "[]"


@pytest.mark.parametrize(("kind", "repeats"), [("siamese", 1), ("bert", 10)])
def test_fine_tuning_follows_new_ratings_and_writes_a_whole_folder(trained, tmp_path, kind, repeats):
    shares = []
    contrary = ruled(SOURCES[:-1], ["quality"], liked=1) * repeats
    fine_tune(trained / kind, contrary, tmp_path, report_progress=shares.append)
    assert liking(tmp_path) < liking(trained / kind) - 0.5
    assert liking(tmp_path, "lexical") > 0
    assert set(open_folder(tmp_path)) == set(open_folder(trained / kind))
    assert shares == sorted(shares) and shares[0] > 0 and shares[-1] == 1


def test_only_a_network_with_pairs_is_fine_tuned(trained, tmp_path):
    with pytest.raises(BadInput, match="Only a network"):
        fine_tune(SHIPPED_MODEL, TRAINING_PAIRS, tmp_path)
    with pytest.raises(BadInput, match="at least one"):
        fine_tune(trained / "siamese", [], tmp_path)


def test_the_seed_decides_the_model(tmp_path):
    first, again, other = (
        load_model(tiny_siamese(tmp_path / name, TRAINING_PAIRS[:12], epochs=1, seed=seed)).version
        for name, seed in [("first", 0), ("again", 0), ("other", 1)]
    )
    assert first == again != other


def test_training_stops_early_and_keeps_the_best_epoch(tmp_path):
    from scoring.lab.paraphrase.networks.fitting import validation_error
    from scoring.lab.paraphrase.networks.storage import load_network

    chance = np.random.default_rng(0)
    noise = [
        replace(pair, ratings=dict(zip(DIMENSIONS, chance.choice([1, 6], 4).tolist(), strict=True)))
        for pair in TRAINING_PAIRS[:66:2]
    ]
    validation = train_network(noise, tmp_path, NetworkSettings("siamese", epochs=40))
    files = open_folder(tmp_path)
    errors = files.training["validation_errors"]
    assert len(errors) < 40 and files.training["kept_epoch"] == 1 + np.argmin(errors) < len(errors)
    assert validation_error(load_network(files), validation, 8) == pytest.approx(min(errors), abs=0.001)


def test_yes_or_no_pairs_teach_meaning_first(tmp_path):
    judged = tmp_path / "judged.jsonl"
    rows = [
        {"source": pair.source, "paraphrase": pair.paraphrase, "label": int(pair.paraphrase == LIKED)}
        for pair in ruled(SOURCES[1:-1]) * 4
    ]
    judged.write_text("\n".join(map(json.dumps, rows)))
    file = write(tmp_path / "one-source.csv", ruled(SOURCES[:1], liked=3.5) * 3)
    for name, flags in {"plain": [], "first": ["--pretrain", judged]}.items():
        run(
            "train_paraphrase", file, "--model", "siamese", "--output", tmp_path / name, "--epochs", 1, *flags
        )
    assert liking(tmp_path / "first", "semantic") > abs(liking(tmp_path / "plain", "semantic")) + 0.5


def test_a_dimension_that_no_row_rates_is_learned_from_the_corpus(tmp_path, monkeypatch):
    monkeypatch.setattr("scoring.lab.paraphrase.training.pairs.BORROWED_EVERY", 100)
    tiny_siamese(tmp_path, ruled(SOURCES[:3], ["quality"]), epochs=1)
    assert open_folder(tmp_path).training["pairs"] == {"rated 1-6": 6 + 27}


@pytest.mark.parametrize("name", [GRAPH_FILE, WEIGHTS_FILE, TOKENIZER_FILE])
def test_a_damaged_network_is_refused(trained, tmp_path, name):
    folder = shutil.copytree(trained / "bert", tmp_path / "copy")
    (folder / name).write_bytes((folder / name).read_bytes()[:-20])
    with pytest.raises(ModelUnavailable, match=f"{name} is damaged"):
        load_model(folder)


def test_a_siamese_model_refuses_other_word_vectors(trained, tmp_path, monkeypatch):
    (tmp_path / "glove.txt").write_text("ice 1 0 0\nwater 0 1 0\n")
    monkeypatch.setenv("DRAFTLIGHT_WORD_VECTORS", str(tmp_path / "glove.txt"))
    monkeypatch.setenv("DRAFTLIGHT_CACHE_DIR", str(tmp_path / "cache"))
    with pytest.raises(ModelUnavailable, match="other word vectors"):
        load_model(shutil.copytree(trained / "siamese", tmp_path / "copy"))


def test_mistaken_flags_are_explained(trained, encoder, tmp_path):
    command = ["train_paraphrase", trained / "pairs.csv", "--output", tmp_path / "model"]
    with pytest.raises(CommandError, match="--encoder is for --model bert"):
        run(*command, "--model", "siamese", "--encoder", tmp_path)
    with pytest.raises(CommandError, match="Could not load the encoder"):
        run(*command, "--model", "bert", "--encoder", tmp_path)
    bare = shutil.copytree(encoder, tmp_path / "bare", ignore=shutil.ignore_patterns("tok*", "vocab*"))
    with pytest.raises(CommandError, match="tokenizer"):
        run(*command, "--model", "bert", "--encoder", bare)


def test_long_texts_are_cut_at_the_papers_length(trained):
    read = TokenInputs((trained / "bert" / TOKENIZER_FILE).read_text())
    assert np.bincount(read("blood " * 200, "the cells")["token_type_ids"]).tolist() == [73 + 2, 2 + 2]
    assert len(WordInputs()("blood " * 200, "")["source"]) == MAX_WORDS


def test_the_level_is_the_likeliest_even_where_the_mean_is_not_in_it():
    torn = np.log(np.tile([0.01, 0.4, 0.01, 0.01, 0.56, 0.01], (4, 1)))
    prediction = prediction_of(torn)
    assert level_of("quality", round(prediction.scores["quality"], 2)) == "high"
    assert prediction.uncertainty > 0.8 > 0.1 > prediction_of(20 * torn).uncertainty
