import json
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from tests.site import ROOT, environment
from tests.texts import DRIFTING_ESSAY, PROMPT, TANGENT


def test_one_line_an_essay_in_order_with_no_database(tmp_path):
    texts = {"drifting": f"🐶 {DRIFTING_ESSAY}", "empty": "", "long": "dog " * 25_001}
    rows = [json.dumps({"id": name, "prompt": PROMPT, "text": text}) for name, text in texts.items()]
    (tmp_path / "essays.jsonl").write_text("\n".join(rows))
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "score_essays", "essays.jsonl"],
        cwd=tmp_path,
        env=environment(DRAFTLIGHT_DATA_DIR=tmp_path / "data"),
        capture_output=True,
        text=True,
        check=True,
    )
    drifting, empty, long = map(json.loads, done.stdout.splitlines())
    assert (drifting["id"], drifting["verdict"]) == ("drifting", "drifts")
    off = [one for one in drifting["sentences"] if one["label"] == "off"]
    assert [texts["drifting"][one["start"] : one["end"]] for one in off] == [TANGENT]
    assert (drifting["concerns"], drifting["hints"], empty["answers_task"]) == ([], [], "unsure")
    assert "dog" in drifting["top_words"]
    assert (empty["verdict"], empty["advisories"]) == ("unscorable", ["empty"])
    assert (long["verdict"], long["advisories"]) == ("unscorable", ["too_long"])
    assert "3/3" in done.stderr
    assert not list(tmp_path.glob("data/*.sqlite3"))


def test_a_row_without_a_prompt_is_named(tmp_path):
    (tmp_path / "essays.csv").write_text("id,prompt,text\ne7,,Dogs are fun.\n")
    with pytest.raises(CommandError, match="Essay e7 has no prompt"):
        call_command("score_essays", tmp_path / "essays.csv")


def test_hints_count_code_points_and_can_be_skipped(tmp_path, capsys):
    text = "🐶 My frend has a dog."
    (path := tmp_path / "essays.jsonl").write_text(json.dumps({"prompt": PROMPT, "text": text}))
    call_command("score_essays", path)
    (hint,) = json.loads(capsys.readouterr().out)["hints"]
    assert (text[hint["start"] : hint["end"]], hint["kind"], hint["suggestions"][0]) == (
        "frend",
        "spelling",
        "friend",
    )
    call_command("score_essays", path, "--no-hints")
    assert "hints" not in json.loads(capsys.readouterr().out)
