"""The second opinion, on texts that it was not trained on."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from scoring import BadInput, Prompt, analyse_essay, load_judge
from scoring.lab.relevance.judge.fit_second_opinion import fit_regression, train_second_opinion
from scoring.lab.relevance.pieces import ESSAYS_DIR, EVIDENCE_DIR, PIECES_DIR, read_pieces
from scoring.model_folders import MANIFEST
from scoring.relevance.judge.folder import ARRAYS_FILE, NETWORK_FILE, SHIPPED_DIR
from scoring.relevance.judge.language_model.model import Branches, load_language_model
from scoring.relevance.judge.second_opinion import MOST_ASKED
from scoring.relevance.judge.surprise import read_window

PROMPT = Prompt("Should every town have a public swimming pool? Give reasons for your opinion.")
ESSAY = """Every town should have a public pool, because swimming keeps people healthy and safe.

A pool also brings lonely people together. {} Without it, many would see nobody all week.

Some say that pools cost too much to heat. But hospitals cost far more. Children who have had lessons do not \
panic in deep water. For all these reasons the council should pay for a pool."""
EVIDENCE = (
    "After my grandfather died, Gran did not leave her flat for a year. "
    "Then a neighbour dragged her along one Monday, and now she has nine friends and a nickname."
)
TANGENT = "I got a new keyboard for my birthday. It lights up in seven colours and I use it for Roblox."


def highlighted(text, prompt=PROMPT, models=None):
    return " ".join(
        found.text for found in analyse_essay(text, prompt, models).sentences if found.label == "off"
    )


@pytest.fixture(scope="module")
def format_1_judge(tmp_path_factory):
    folder = tmp_path_factory.mktemp("judge")
    for name in (ARRAYS_FILE, NETWORK_FILE):
        shutil.copy(SHIPPED_DIR / name, folder)
    calibration = vars(load_judge().calibration)
    (folder / MANIFEST).write_text(json.dumps({"format": 1, "recipe": {}, "calibration": calibration}))
    return folder


def test_an_anecdote_is_left_alone_and_a_tangent_in_its_place_is_not():
    assert highlighted(ESSAY.format(EVIDENCE)) == ""
    assert highlighted(ESSAY.format(TANGENT)) == TANGENT


def test_a_judge_in_format_1_decides_alone_as_it_did(format_1_judge):
    read_window.cache_clear()
    old = load_judge(format_1_judge)
    assert highlighted(ESSAY.format(TANGENT), models=old) == TANGENT
    assert "my grandfather" in highlighted(ESSAY.format(EVIDENCE), models=old)
    assert read_window.cache_info().misses == 0


def test_a_schools_caution_moves_the_second_opinion():
    assert highlighted(ESSAY.format(TANGENT), models=replace(load_judge(), caution=20.0)) == ""


def test_a_second_check_asks_the_language_model_only_about_what_changed():
    read_window.cache_clear()
    highlighted(ESSAY.format(EVIDENCE))
    asked = read_window.cache_info().misses
    highlighted(ESSAY.format(EVIDENCE).replace("should pay for", "must build"))
    assert read_window.cache_info().misses == asked > 0


def test_a_very_long_essay_asks_it_only_so_often(monkeypatch):
    asked = []
    monkeypatch.setattr(
        "scoring.relevance.judge.second_opinion.read_window",
        lambda window: asked.append(window) or read_window(asked[0]),
    )
    pieces = [piece for piece in read_pieces("train") if piece.tangents][:30]
    asides = [piece.text[slice(*piece.tangents[0])] for piece in pieces]
    own = [
        f"Lane {at} of the town pool is for swimmers. Swimming costs {at} pounds. Pool {at} is warm."
        for at in range(60)
    ]
    paragraphs = [f"{own[2 * at]} {aside} {own[2 * at + 1]}" for at, aside in enumerate(asides)]
    thresholds = replace(load_judge().thresholds, open_between=(-99, 99))
    assert highlighted("\n".join(paragraphs), models=replace(load_judge(), thresholds=thresholds))
    assert len(asked) == MOST_ASKED


def test_a_markers_comment_is_no_tangent():
    comment = (
        "Good paragraphs and a wide vocabulary. Check your spelling and punctuation, and proofread next time."
    )
    assert highlighted(f"{ESSAY.format(EVIDENCE)}\n\n{comment}", replace(PROMPT, strictness="strict")) == ""


def test_the_language_model_knows_english_and_its_branches_do_not_see_each_other():
    model = load_language_model()
    start, right, wrong = map(model.encode, ("The capital of France is", " Paris", " cabbage"))

    def read(*endings):
        tree = Branches()
        stem = tree.add(start)
        return [each.sum() for each in model.read(tree, [tree.add(ending, stem) for ending in endings])[0]]

    together = read(wrong, right)
    assert together[1] > -5 and together[0] < -10
    assert together == pytest.approx([*read(wrong), *read(right)], abs=0.3)


def test_a_cue_of_evidence_can_never_count_against_a_sentence():
    rng = np.random.default_rng(0)
    worst, cue = rng.normal(size=2000), rng.random(2000) < 0.5
    rows = [{"worst": one, "is_example": other} for one, other in zip(worst, cue, strict=True)]
    weights = fit_regression(rows, 2 * worst + 2 * cue + rng.logistic(size=2000) > 0).weights
    assert weights["is_example"] == 0 and weights["worst"] > 1


def test_training_gives_an_old_judge_a_second_opinion(format_1_judge, tmp_path):
    pieces = read_pieces(None, EVIDENCE_DIR)[:16]
    with pytest.raises(BadInput, match="too few"):
        train_second_opinion(pieces[:2], [], format_1_judge, tmp_path)
    train_second_opinion(pieces, [], format_1_judge, tmp_path)
    trained = load_judge(tmp_path)
    assert trained.version != load_judge(format_1_judge).version
    assert trained.second_opinion.probe.any()
    assert highlighted(ESSAY.format(TANGENT), models=replace(trained, caution=-1.0)) == TANGENT


def test_no_test_prompt_is_trained_on():
    frozen = [PIECES_DIR.with_name("frozen") / f"{name}.toml" for name in ("evidence", "tangents", "exams")]
    tested = read_pieces("test") + [piece for path in frozen for piece in read_pieces(None, path)]
    trained = read_pieces(None, EVIDENCE_DIR) + read_pieces(None, ESSAYS_DIR)
    assert {piece.prompt.text for piece in trained}.isdisjoint(piece.prompt.text for piece in tested)
