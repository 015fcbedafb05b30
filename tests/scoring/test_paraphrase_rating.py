"""The shipped model, end to end."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from scoring.lab.paraphrase.labelled import CORPUS_FILES, read_labelled_files
from scoring.limits import MAX_PARAPHRASE_CHARS
from scoring.parallel import in_order
from scoring.paraphrase.rating import rate_paraphrase
from scoring.paraphrase.results import DIMENSIONS

SOURCE = "The farmer sold 12 sheep because the winter was very cold."
GOOD = "It was a freezing winter, so twelve of his sheep had to go to a buyer."


def levels(result):
    return tuple(getattr(result, dimension).level for dimension in DIMENSIONS)


def score_file(tmp_path, rows):
    path, output = tmp_path / "pairs.jsonl", io.StringIO()
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    call_command("score_paraphrases", str(path), stdout=output)
    return [json.loads(line) for line in output.getvalue().splitlines()]


def test_a_good_paraphrase_is_high_in_meaning_and_quality_only():
    assert levels(rate_paraphrase(SOURCE, GOOD)) == ("high", "low", "low", "high")


@pytest.mark.parametrize(
    "copy", [SOURCE, "This sentence says that the farmr sold 12 shep becuase the wintr was very cold"]
)
def test_a_copy_keeps_the_meaning_and_is_low_in_quality(copy):
    assert levels(rate_paraphrase(SOURCE, copy)) == ("high", "high", "high", "low")


@pytest.mark.parametrize(
    "attempt",
    [
        "The farmer did not sell 12 sheep because the winter was very cold.",
        "The farmer sold 40 sheep because the winter was very cold.",
        "The winter was very cold because the farmer sold 12 sheep.",
        "I love sheep, they are so cute.",
        "My brother plays the drums on Fridays.",
        "asdf jkl qwrtp",
    ],
)
def test_a_wrong_meaning_is_low_in_meaning_and_quality(attempt):
    result = rate_paraphrase(SOURCE, attempt)
    assert (result.semantic.level, result.quality.level) == ("low", "low")


def test_capitals_and_typography_change_no_rating():
    plain = rate_paraphrase("The dog didn't eat its dinner.", "Its food wasn't touched by the dog.")
    fancy = rate_paraphrase("The dog didn’t eat its dinner.", "ITS FOOD WASN’T\u00a0TOUCHED BY THE DOG")
    assert [getattr(plain, name) for name in DIMENSIONS] == [getattr(fancy, name) for name in DIMENSIONS]


@pytest.mark.parametrize("attempt", ["?!", "👍🏿", "\x00\ud800", "a " * 1000, "李明" * 1000, "9" * 2000])
def test_odd_answers_get_a_low_rating_and_a_message(attempt):
    result = rate_paraphrase(SOURCE, attempt)
    assert result.quality.level == "low" and result.feedback[0]
    assert all(1 <= getattr(result, name).score <= 6 for name in DIMENSIONS) and 0 <= result.uncertainty <= 1


def test_a_rating_depends_on_no_other_pair_or_thread():
    pairs = [(pair.source, pair.paraphrase) for pair in read_labelled_files(CORPUS_FILES)[:24]]
    together = list(in_order(lambda pair: rate_paraphrase(*pair), pairs))
    assert together == [rate_paraphrase(*pair) for pair in reversed(pairs)][::-1]


def test_the_command_prints_one_line_a_row(tmp_path):
    attempts = [GOOD, "", "x" * (MAX_PARAPHRASE_CHARS + 1)]
    rows = [{"source": SOURCE, "paraphrase": attempt} for attempt in attempts]
    good, empty, long = score_file(tmp_path, [rows[0] | {"id": "p1"}, *rows[1:]])
    assert [line["id"] for line in (good, empty, long)] == ["p1", "2", "3"]
    assert good["semantic"]["level"] == "high" and good["feedback"]
    assert (empty["finding"], long["finding"]) == ("empty", "too_long")
    assert empty["quality"] == long["quality"] == {"score": 1, "level": "low"}


def test_the_command_names_a_row_without_a_source(tmp_path):
    with pytest.raises(CommandError, match="source of pair 1 has no words"):
        score_file(tmp_path, [{"source": " ", "paraphrase": GOOD}])


def test_serving_loads_no_training_library():
    script = (
        "import sys; from scoring.paraphrase.rating import rate_paraphrase;"
        "rate_paraphrase('Ice melts.', 'Ice turns to water.');"
        "print(sorted({'torch', 'transformers', 'sklearn', 'onnx'} & set(sys.modules)))"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).strip() == "[]"


@pytest.mark.parametrize(
    "copy", [GOOD, "it was a freezing wintr so twelve of his sheep had to go to a market"]
)
def test_a_copy_of_a_model_answer_is_a_copy(copy):
    result = rate_paraphrase(SOURCE, copy, model_answers=["", "Twelve sheep were sold.", GOOD])
    assert (result.finding, result.quality.level) == ("copied_model", "low")


def test_an_answer_of_the_pupils_own_is_rated_alike_beside_a_model_answer():
    own = "Such icy weather made him sell a dozen of his sheep."
    assert rate_paraphrase(SOURCE, own, model_answers=[GOOD]) == rate_paraphrase(SOURCE, own)
