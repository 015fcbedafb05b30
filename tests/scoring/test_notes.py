import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import psutil
import pytest

from scoring import Notebook, Prompt, analyse_essay, hints_for_essay, notes, split_sentences
from scoring.downloads.cache import CachedModel
from scoring.text.encoder import ENCODER, MODEL_FILE
from scoring.text.onnx import open_session, open_shared_session, packed
from tests.model_runs import counting_model_runs, forget_everything
from tests.scoring.test_second_opinion import ESSAY, EVIDENCE, PROMPT

DISCLOSURE = "My dad hits me wen he is drunk and I am scared to go home."
TEXT = ESSAY.format(f"{EVIDENCE} She have alot of frends 🐶. {DISCLOSURE}")


def feedback(text, prompt=PROMPT):
    return analyse_essay(text, prompt), hints_for_essay(text, prompt)


def notes_on(*texts):
    kept = {}
    for text in texts:
        with Notebook(kept).in_use() as notebook:
            feedback(text)
        kept |= notebook.added
    return kept


@pytest.mark.parametrize("text", [TEXT, ESSAY.format(EVIDENCE)], ids=["mistakes and harm", "an anecdote"])
def test_with_its_notes_a_text_needs_no_model_and_gets_the_same_feedback(text):
    forget_everything()
    with counting_model_runs() as cold_runs:
        cold = feedback(text)
    kept = notes_on(text)
    forget_everything()
    with counting_model_runs() as warm_runs, Notebook(kept).in_use() as notebook:
        assert feedback(text) == cold
    assert len(cold_runs) > 5
    assert (warm_runs, notebook.added) == ([], {})


def test_notes_on_other_drafts_never_change_the_feedback():
    chance, sentences = random.Random(7), [one.text for one in split_sentences(TEXT)]
    drafts = [" ".join(chance.sample(sentences, 7))[: -chance.randrange(1, 30)] for _ in range(4)]
    kept = notes_on(*drafts[:2])
    for draft in drafts[1:]:
        for prompt in (PROMPT, Prompt("Tell a story about alot of frends.")):
            cold = feedback(draft, prompt)
            with Notebook(kept).in_use():
                assert feedback(draft, prompt) == cold


def test_another_process_finds_the_same_notes():
    program = "from tests.scoring.test_notes import TEXT, notes_on; print(*notes_on(TEXT))"
    root = Path(__file__).parents[2]
    theirs = subprocess.run(
        [sys.executable, "-c", program], cwd=root, capture_output=True, text=True, check=True
    )
    forget_everything()
    assert set(notes_on(TEXT)) <= set(theirs.stdout.split())


def test_notes_from_before_an_upgrade_are_not_used(monkeypatch):
    kept = notes_on(TEXT)
    monkeypatch.setattr(notes, "_edition", lambda: b"a later one")
    assert not set(notes_on(TEXT)) & set(kept)


def test_another_text_can_be_scored_between_steps_and_keeps_its_own_notes():
    inner = []

    def interrupt():
        if not inner:
            with Notebook().in_use() as notebook:
                inner.extend([feedback(EVIDENCE), notebook])

    expected, alone = feedback(TEXT), notes_on(TEXT)
    with Notebook(between_steps=interrupt).in_use() as outer:
        assert feedback(TEXT) == expected
    assert inner[0] == feedback(EVIDENCE)
    assert inner[1].added
    assert outer.added == alone


def test_a_shared_model_is_mapped_from_disk_and_gives_the_same_numbers(tmp_path, monkeypatch):
    original = ENCODER.path() / MODEL_FILE
    monkeypatch.setenv("DRAFTLIGHT_CACHE_DIR", str(tmp_path))
    model = CachedModel("encoder", "an encoder", lambda folder: (folder / "model.onnx").symlink_to(original))
    outdated = tmp_path / f"{packed(model).folder_name.rpartition('-')[0]}-1.0.0"
    outdated.mkdir()
    ids = np.arange(2000, 2020)[None]
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    shared = open_shared_session(model)
    assert np.array_equal(shared.run(None, inputs)[0], open_session(original).run(None, inputs)[0])
    assert not outdated.exists()
    if sys.platform == "linux":
        mapped = [one for one in psutil.Process().memory_maps() if one.path.startswith(str(tmp_path))]
        assert sum(one.rss - one.anonymous for one in mapped) > 10e6  # the layers' weights
