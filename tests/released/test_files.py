"""The files that a release wrote outside its database: library files and model folders."""

import io
import json

import pytest
from django.core.management import call_command

from classroom.library.files import export_items, import_items
from tests.released.releases import differences, each_release, read
from tests.texts import GOOD_PARAPHRASE, SOURCE


@each_release
def test_a_library_file_imports_whole(release, school):
    items = import_items(school.other_teacher, (release / "library.json").read_bytes(), "library.json")
    assert (
        list(differences(read(release, "library.json")["items"], json.loads(export_items(items))["items"]))
        == []
    )


def rate(folder, tmp_path, *answers):
    file = tmp_path / "pairs.jsonl"
    file.write_text("\n".join(json.dumps({"source": SOURCE, "paraphrase": text}) for text in answers))
    call_command(
        "score_paraphrases", file, *(["--model", folder] if folder else []), stdout=(out := io.StringIO())
    )
    return [json.loads(line) for line in out.getvalue().splitlines()]


@each_release
@pytest.mark.parametrize("kind", ["extra-trees", "bert"])
def test_a_trained_model_still_rates(release, kind, tmp_path):
    good, copied = rate(release / "trained" / kind, tmp_path, GOOD_PARAPHRASE, SOURCE)
    assert good["model_version"].startswith(kind)
    assert good["model_version"] != rate(None, tmp_path, GOOD_PARAPHRASE)[0]["model_version"]
    assert 1 <= copied["quality"]["score"] < good["quality"]["score"] <= 6


@each_release
def test_adapted_models_keep_what_was_fitted(release):
    from scoring.adapting import highlights, paraphrase_models

    caution = read(release, "adapted/highlights/highlights.json")["caution"]
    assert highlights.load_version(release / "adapted" / "highlights").caution == caution != 0
    cuts = read(release, "adapted/paraphrase/correction.json")["cuts"]
    assert paraphrase_models.load_version(release / "adapted" / "paraphrase").correction.cuts == cuts != {}
