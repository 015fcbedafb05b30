import json
from dataclasses import asdict

import pytest

from scoring import ModelUnavailable, Prompt, analyse_essay, load_judge, load_judge_version
from scoring.adapting.files import write_fit
from scoring.adapting.judge_models import FIT_FILE
from scoring.model_folders import MANIFEST, Family, opening, read_manifest, save_model
from scoring.relevance.judge.folder import JUDGES, SHIPPED_DIR

TOYS = Family("toy model", ["toy"], "Train it again.")


def save_toy(folder, weights=b"123", cut=0.5, seed=0):
    return save_model(folder, "toy", {"weights": weights}, {"seed": seed}, thresholds={"cut": cut})


def test_a_saved_model_opens_whole(tmp_path):
    version = save_toy(tmp_path)
    with opening(tmp_path, TOYS) as files:
        assert (dict(files), files.thresholds, files.version) == ({"weights": b"123"}, {"cut": 0.5}, version)


def test_the_version_follows_whatever_changes_results(tmp_path):
    version = save_toy(tmp_path)
    assert save_toy(tmp_path, seed=1) == version
    assert len({version, save_toy(tmp_path, cut=0.6), save_toy(tmp_path, weights=b"124")}) == 3


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("weights", "124", "weights is damaged"),
        (MANIFEST, "{", "manifest.json is damaged"),
        (MANIFEST, "[]", "cannot be used"),
        (MANIFEST, '{"format_version": 99}', "another version of Draftlight"),
        (MANIFEST, '{"format_version": 2, "kind": "bert", "checksums": {}}', "another job"),
    ],
)
def test_a_folder_is_refused_with_the_reason_and_the_remedy(tmp_path, name, content, reason):
    save_toy(tmp_path)
    (tmp_path / name).write_text(content)
    with pytest.raises(ModelUnavailable, match=f"{reason}.*Train it again"), opening(tmp_path, TOYS):
        pass


def test_the_judge_obeys_the_thresholds_in_its_manifest(tmp_path):
    shipped = read_manifest(SHIPPED_DIR, JUDGES)
    harsh = asdict(load_judge().thresholds) | {"caution": {"normal": -50.0}}
    save_model(tmp_path, shipped.kind, dict(shipped), {}, thresholds=harsh, fitted=shipped.fitted)
    essay = "My dog is called Rex. He is a brown dog with long ears. I walk my dog every day after school."
    prompt = Prompt("Describe your pet.")
    assert analyse_essay(essay, prompt).verdict == "on_topic"
    assert analyse_essay(essay, prompt, load_judge(tmp_path)).verdict != "on_topic"


def test_a_judge_in_format_1_is_read(tmp_path):
    for name in ("arrays.npz", "sentences.onnx"):
        (tmp_path / name).write_bytes(name.encode())
    calibration = {"slope": 1.0, "intercept": -0.5}
    (tmp_path / MANIFEST).write_text(json.dumps({"format": 1, "recipe": {}, "calibration": calibration}))
    with opening(tmp_path, JUDGES) as files:
        assert (files["arrays.npz"], files.fitted) == (b"arrays.npz", {"calibration": calibration})


def test_an_adapted_judge_has_another_version_on_another_base(tmp_path):
    name = write_fit(tmp_path / FIT_FILE, load_judge().version, {"caution": 0.4})
    assert load_judge_version(tmp_path).version == name

    before_an_upgrade = {"format": 1, "version": "adapted-1", "base": "relevance-0", "caution": 0.4}
    (tmp_path / FIT_FILE).write_text(json.dumps(before_an_upgrade))
    adapted = load_judge_version(tmp_path)
    assert (adapted.caution, adapted.version) == (0.4, f"adapted-1-on-{load_judge().version}")
