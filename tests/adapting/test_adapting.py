import io

import pytest
from django.core.management import call_command

from benchmarks.adapting import at_random
from dashboard import audit
from dashboard.adapting.background import ADAPT
from dashboard.models import Adaptation
from jobs import leases, version_files, versions
from jobs.models import Job, ModelVersion, Priority
from jobs.runner import run_due_jobs
from paraphrase import attempts
from paraphrase.background import SERVED
from paraphrase.models import TeacherRating
from scoring.adapting.rated import is_held_out
from scoring.model_folders import save_model
from scoring.paraphrase.meaning import model as meaning
from scoring.paraphrase.model import SHIPPED_MODEL, open_folder
from tests.needs import needs_torch
from tests.rated_school import rated, some_pairs
from tests.tiny_networks import tiny_siamese

CHECKED_PAIRS = {}


@pytest.fixture(autouse=True)
def each_meaning_is_checked_once(monkeypatch):
    """Three tests read the same sixty pairs, and this is the slow part."""
    check_meaning = meaning.check_meaning

    def remembered(evidence):
        pair = evidence.source.given, evidence.attempt.given
        if pair not in CHECKED_PAIRS:
            CHECKED_PAIRS[pair] = check_meaning(evidence)
        return CHECKED_PAIRS[pair]

    monkeypatch.setattr(meaning, "check_meaning", remembered)


def test_too_few_ratings_say_how_many_more_and_corrections_do_not_count(school, press):
    made = rated(school, some_pairs(sources=5, each=2))
    TeacherRating.objects.filter(attempt=made[0]).delete()
    attempts.rate(made[0], school.teacher, "quality", 2)
    assert "Adapting needs 51 more rated answers and 3 more sentences with a" in press("adapt_model")
    assert not Adaptation.objects.exists()


def test_adapting_waits_behind_pupils_reports_progress_and_activates_nothing(school, press):
    made = rated(school, some_pairs(sources=12, each=5))
    run_due_jobs()
    for _ in range(2):
        assert "Waiting for a worker" in press("adapt_model")
    job = Job.objects.get(kind=ADAPT.name)
    assert job.priority == Priority.TRAINING
    attempts.attempt(made[0].work, made[0].sentence, "A new answer.")
    assert leases.claim_next().priority == Priority.WAITING_USER

    steps = []
    leases.finish(leases.claim_next(is_long=True), ADAPT.run(job.target_id, steps.append))
    assert steps == sorted(steps) and steps[-1] > 0.9
    page, adaptation = press.page(), Adaptation.objects.get()
    assert "Activate the new model" in page and "on 60 answers to 12 sentences" in page
    quality = adaptation.report["measures"][-1]
    assert quality["low"] < quality["after"] - quality["before"] < quality["high"]
    assert not versions.active_versions().exists()
    assert str(audit.entries().get()) == "Started adapting paraphrase ratings"
    assert "Recommended" in page
    assert "Recommended" not in press("remove_model", adaptation.version)


def test_noise_is_not_recommended_on_the_page(school, press):
    rated(school, some_pairs(sources=12, each=5), at_random(1, 2, 3, 4, 5, 6))
    press("adapt_model")
    run_due_jobs()
    page = press.page()
    assert "Not recommended" in page and "Activate the new model" not in page


def test_a_failed_run_shows_its_cause(school, press):
    made = rated(school, some_pairs(sources=12, each=5))
    press("adapt_model")
    TeacherRating.objects.filter(attempt=made[0]).delete()
    Job.objects.update(attempts=leases.MAX_ATTEMPTS)
    run_due_jobs()
    assert "The last try failed: Adapting needs 1 more rated answer." in press.page()


def test_a_correction_of_the_schools_own_trees_outlives_them(school, press, tmp_path):
    save_model(tmp_path / "own", "extra-trees", {**open_folder(SHIPPED_MODEL), "note": b"Ours."}, {})
    (tmp_path / "own" / "ratings.csv").write_text("Not part of the model.")
    call_command("add_model", tmp_path / "own", "--activate", stdout=io.StringIO())
    own = versions.active_version("paraphrase")
    assert set(own.files.values_list("name", flat=True)) == {"manifest.json", "trees.npz", "note"}
    rated(school, some_pairs(sources=12, each=5))
    press("adapt_model")
    run_due_jobs()
    press("activate_model", Adaptation.objects.get().version)
    press("remove_model", own)
    assert SERVED.model().base.version == own.name


@needs_torch
def test_a_network_is_fine_tuned_without_the_sources_that_measure_it(school, press, tmp_path):
    folder = tiny_siamese(tmp_path / "siamese", epochs=1)
    call_command("add_model", folder, "--activate", stdout=io.StringIO())
    rated(school, pairs := some_pairs(sources=20, each=4))
    press("adapt_model")
    run_due_jobs()
    adaptation, held_out = Adaptation.objects.get(), sum(is_held_out(pair.source) for pair in pairs)
    tuned = adaptation.version
    assert (tuned.kind, tuned.base) == ("siamese", versions.active_version("paraphrase").name)
    assert adaptation.report["examples"] == held_out
    assert open_folder(version_files.fetch(tuned)).training["fine_tuning_pairs"] == len(pairs) - held_out
    assert "siamese network, fine-tuned" in press("activate_model", tuned)
    assert SERVED.model().version == tuned.name
    assert ModelVersion.objects.count() == 2
