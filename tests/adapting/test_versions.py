import io

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from dashboard import audit
from dashboard.adapting.learners import PARAPHRASE
from dashboard.pupils.erasing import erase_pupil
from jobs import version_files, versions
from jobs.models import Job, ModelChunk, ModelVersion, Priority
from jobs.runner import run_due_jobs
from paraphrase import attempts
from paraphrase.progress import rated_attempt
from scoring import load_paraphrase_version
from scoring.adapting import shipped
from scoring.paraphrase.model import SHIPPED_MODEL, load_model
from scoring.relevance.judge.models import load_models
from tests.rated_school import answered, correction_version
from tests.texts import GOOD_PARAPHRASE, SOURCE

HARSH = {"quality": [5.7, 5.9]}


@pytest.fixture
def try_again(school):
    """The result of a new attempt by the pupil."""
    (first,) = answered(school, [(SOURCE, "Beavers.")])

    def attempt():
        text = GOOD_PARAPHRASE + "!" * first.work.attempts.count()
        made = attempts.attempt(first.work, first.sentence, text)
        run_due_jobs()
        return made.results.get()

    return attempt


def damage(version):
    ModelChunk.objects.filter(file__version=version).update(data=b"{}")


def test_the_web_knows_the_shipped_models_by_the_names_on_their_results():
    assert shipped.paraphrase_version() == load_model().version
    assert shipped.highlights_version() == load_models().version


def test_the_next_job_uses_what_is_activated_or_rolled_back_to(press, try_again):
    first, second = correction_version(**HARSH), correction_version(lexical=[2.5])
    original = try_again()
    press("activate_model", first)
    harsh = try_again()
    assert (harsh.model_version, original.model_version) == (first.name, shipped.paraphrase_version())
    assert harsh.quality < original.quality - 1
    press("activate_model", second)
    assert try_again().model_version == second.name
    for _ in range(2):  # a double click goes back one step
        press("roll_back_model", second)
    assert try_again().model_version == first.name
    press("roll_back_model", first)
    assert try_again().model_version == original.model_version
    assert [entry.act for entry in audit.entries()] == ["roll_back"] * 2 + ["activate_model"] * 2
    assert first.name in str(audit.entries().last())
    assert f"from {first.name} to {original.model_version}" in str(audit.entries().first())


def test_a_damaged_version_is_refused_and_the_current_one_stays(press):
    current, damaged = correction_version(**HARSH), correction_version(lexical=[2.5])
    press("activate_model", current)
    damage(damaged)
    assert "correction.json is damaged. The model in use stays" in press("activate_model", damaged)
    assert list(versions.active_versions()) == [current]
    press("activate_model", correction_version(lexical=[2.5]))  # adding it again mends it
    assert list(versions.active_versions()) == [damaged]


def test_a_version_damaged_while_active_gives_way_and_feedback_goes_on(press, try_again):
    earlier, later = correction_version(**HARSH), correction_version(lexical=[2.5])
    press("activate_model", earlier)
    press("activate_model", later)
    damage(later)
    assert try_again().model_version == earlier.name
    assert "Refused. Its file correction.json is damaged" in press.page()


def test_a_file_in_many_chunks_is_fetched_whole_and_a_damaged_cache_again(db, tmp_path):
    content = bytes(range(256)) * (version_files.CHUNK_BYTES // 100)
    (tmp_path / "weights").write_bytes(content)
    version = versions.add_version("paraphrase", "large", "bert", [tmp_path / "weights"])
    assert ModelChunk.objects.count() == 3
    cached = version_files.fetch(version) / "weights"
    cached.write_bytes(content[::-1])
    assert (version_files.fetch(version) / "weights").read_bytes() == content
    version.delete()
    version_files.fetch(correction_version(**HARSH))
    assert not cached.exists()


def test_old_results_stay_until_rescored_also_after_a_rollback(school, press, try_again):
    original, version = try_again(), correction_version(**HARSH)
    attempt = original.attempt
    attempts.rate(attempt, school.teacher, "semantic", 2)
    assert "2 results are from another version" in press("activate_model", version)
    assert rated_attempt(attempt).result == original

    assert "Rescoring: 2 to go" in press("rescore_results")
    assert set(Job.objects.filter(state="queued").values_list("priority", flat=True)) == {Priority.BULK}
    run_due_jobs()
    assert rated_attempt(attempt).result.model_version == version.name

    press("roll_back_model", version)
    press("rescore_results")
    run_due_jobs()
    shown = rated_attempt(attempt)
    assert (shown.result.model_version, shown.result.quality) == (original.model_version, original.quality)
    assert shown.score("semantic") == 2
    assert attempt.results.count() == 3
    assert "from another version" not in press.page()


def test_rescoring_passes_over_an_archived_class_and_an_erased_pupil(school, press):
    answered(school, [(SOURCE, GOOD_PARAPHRASE)])
    classes = school.teacher.classes_taught
    classes.update(archived_at=timezone.now())
    assert "from another version" not in press.page()
    classes.update(archived_at=None)
    press("rescore_results")
    job = Job.objects.get(priority=Priority.BULK)
    erase_pupil(school.admin, school.pupil)
    assert not Job.objects.filter(pk=job.pk).exists()
    job.save(force_insert=True)  # as if a worker had claimed it just before
    run_due_jobs()
    assert Job.objects.get(pk=job.pk).state == "done"


def test_only_a_version_that_is_not_in_use_can_be_removed(press):
    version = correction_version(**HARSH)
    press("activate_model", version)
    assert "Activate another first" in press("remove_model", version)
    press("activate_built_in")
    press("remove_model", version)
    assert not ModelChunk.objects.exists()


def test_a_correction_of_an_earlier_shipped_model_asks_to_be_made_again(press):
    correction_version(**HARSH)
    assert "Adapt again" not in press.page()
    correction_version(base="extra-trees-00000000", **HARSH)
    assert "Adapt again" in press.page()


def test_the_command_refuses_a_folder_that_is_damaged_or_no_model(db, tmp_path):
    with pytest.raises(CommandError, match="holds no paraphrase model"):
        call_command("add_model", tmp_path)
    (tmp_path / "manifest.json").write_bytes((SHIPPED_MODEL / "manifest.json").read_bytes())
    (tmp_path / "trees.npz").write_bytes(b"cut short")
    with pytest.raises(CommandError, match="damaged"):
        call_command("add_model", tmp_path)
    assert not ModelVersion.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_versions_survive_a_backup_and_serve_on_another_machine(
    press, try_again, new_machine, settings, tmp_path
):
    settings.BACKUP_DIR, version = tmp_path / "backups", correction_version(**HARSH)
    press("activate_model", version)
    call_command("backup", tmp_path / "school.zip", stdout=io.StringIO())
    ModelVersion.objects.all().delete()
    call_command("restore", tmp_path / "school.zip", stdout=io.StringIO())
    new_machine()
    assert try_again().model_version == version.name


def test_results_name_the_base_that_an_upgrade_put_under_a_correction(db):
    version = correction_version(base="extra-trees-00000000", **HARSH)
    served = load_paraphrase_version(version_files.fetch(version)).version
    assert PARAPHRASE.name_of(version) == served != version.name
