import re
import subprocess
import sys
from pathlib import Path

import pytest

import documents
import scoring
import scoring.lab
from tests.needs import needs_torch

ROOT = Path(__file__).parents[2]
MODEL_LIBRARIES = {
    "gensim",
    "numpy",
    "onnxruntime",
    "sklearn",
    "spacy",
    "tokenizers",
    "torch",
    "transformers",
}


def modules_after(program):
    code = f"{program}\nimport sys; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stdout.split())


@pytest.mark.parametrize("door", [documents, scoring, pytest.param(scoring.lab, marks=needs_torch)])
def test_every_offered_name_is_there_and_no_other(door):
    assert door.__all__ and set(door.__all__) <= set(dir(door))
    assert [name for name in door.__all__ if not hasattr(door, name)] == []
    assert not hasattr(door, "never_offered")


def test_types_limits_and_versions_load_no_model_library():
    loaded = modules_after(
        "import scoring.lab\n"
        "from documents import read_document, read_rows\n"
        "from scoring import MAX_ESSAY_CHARS, EssayResult, ParaphraseResult, shipped_judge_version\n"
        "shipped_judge_version()"
    )
    assert loaded.isdisjoint(MODEL_LIBRARIES | {"django"})


def test_all_that_scoring_offers_loads_neither_the_lab_nor_torch():
    loaded = modules_after("from scoring import *")
    assert "numpy" in loaded and loaded.isdisjoint({"scoring.lab", "torch"})


def test_a_readers_error_is_caught_as_scorings():
    with pytest.raises(scoring.BadInput, match="no words") as caught:
        documents.read_document(b"", "empty.txt")
    assert isinstance(caught.value, scoring.ScoringError)


def test_the_manuals_examples_run(capsys):
    for example in re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL):
        exec(example, {})
    printed = capsys.readouterr().out
    assert printed.startswith("on_topic") and "{'prompt': 'Pets', 'text': 'I like dogs.'}" in printed
