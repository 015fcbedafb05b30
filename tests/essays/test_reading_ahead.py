import json
import zipfile
from dataclasses import asdict
from datetime import timedelta
from io import BytesIO

import pytest
from django.utils import timezone

from classroom.work import open_work
from dashboard.backup import archive, saving
from dashboard.pupils.erasing import erase_pupil
from dashboard.pupils.export import export_pupil
from essays import prompts, reading_notes, submissions
from essays.background import READ_AHEAD
from essays.finished import finished_part, has_finished_more
from essays.models import HintList, ReadingNote, Result
from jobs import leases
from jobs.models import Job, Priority
from jobs.runner import Withdrawn
from scoring import Notebook, Prompt, analyse_essay, hints_for_essay
from tests.actions import finish_jobs, post_text
from tests.model_runs import counting_model_runs, forget_everything
from tests.texts import DRIFTING_ESSAY, PROMPT

DRAFT = f"{DRIFTING_ESSAY} My sister have a rabit called Snow."


@pytest.fixture
def types(school, client_for):
    client = client_for(school.pupil)
    finish_jobs()
    return lambda text: post_text(client, "save_draft", school.work, text)


def waiting():
    return Job.objects.filter(kind=READ_AHEAD.name, state=Job.State.QUEUED)


def model_runs_of_a_check(work):
    forget_everything()
    with counting_model_runs() as runs:
        submissions.check(work)
        finish_jobs()
    return len(runs)


@pytest.mark.parametrize(
    ("text", "finished"),
    [
        ("", ""),
        ("I like", ""),
        ("I like dogs. They ar", "I like dogs. "),
        ("I like dogs. They bark!", "I like dogs. They bark!"),
        ('He said "Sit." ', 'He said "Sit." '),
        ("My dog\n", "My dog\n"),
    ],
)
def test_a_sentence_that_is_being_typed_is_left_for_later(text, finished):
    assert finished_part(text) == finished


def test_a_closing_quote_finishes_a_sentence_again():
    assert has_finished_more('He said "Sit.', 'He said "Sit."')
    assert not has_finished_more('He said "Sit."', 'He said "Sit." The')


def test_a_pupil_who_writes_no_full_stops_is_read_too():
    run_on = "we went to the park and then we fed the ducks " * 9
    assert has_finished_more(run_on[: len(run_on) // 2], run_on)
    assert 60 < len(finished_part(run_on).split()) < len(run_on.split())


def test_only_a_finished_or_changed_sentence_calls_for_reading(types):
    types("I like dogs")
    assert not waiting()
    types("I like dogs. They")
    assert [job.priority for job in waiting()] == [Priority.READ_AHEAD]
    finish_jobs()
    types("I like dogs. They are kind")
    assert not waiting()
    types("I love dogs. They are kind")
    assert waiting()


def test_a_check_on_another_worker_needs_no_model_and_gives_what_a_cold_one_would(school, types):
    types(DRAFT)
    finish_jobs()
    assert not Result.objects.exists()
    assert model_runs_of_a_check(school.work) == 0
    forget_everything()
    cold = analyse_essay(DRAFT, Prompt(PROMPT))
    result = Result.objects.get()
    assert (result.verdict, result.relevance) == ("drifts", cold.relevance)
    assert [one["relevance"] for one in result.sentences] == [one.relevance for one in cold.sentences]
    hints = json.loads(json.dumps([asdict(hint) for hint in hints_for_essay(DRAFT, Prompt(PROMPT))]))
    assert HintList.objects.get().hints == hints != []


def test_a_changed_prompt_is_read_afresh(school, types):
    types(DRAFT)
    finish_jobs()
    prompts.edit_prompt(school.prompt, text="How does a central bank fight inflation? Explain your answer.")
    submissions.check(school.work)
    finish_jobs()
    assert Result.objects.get().verdict == "off_topic"


def test_a_check_pays_only_for_the_last_edit(school, types):
    types(DRAFT)
    finish_jobs()
    types(f"{DRAFT} Rabbits are quiet")
    warm = model_runs_of_a_check(school.work)
    ReadingNote.objects.all().delete()
    types(f"{DRAFT} Rabbits are soft")
    assert 0 < warm < model_runs_of_a_check(school.work) / 2


def test_a_reading_that_a_newer_draft_cuts_short_keeps_what_it_found(school, types):
    types(DRAFT)
    steps = iter(range(7))

    def progress(share):
        if next(steps, None) is None:
            raise Withdrawn

    forget_everything()
    with pytest.raises(Withdrawn):
        READ_AHEAD.run(school.work.pk, progress)
    assert ReadingNote.objects.count() == 5


def test_a_works_notes_are_bounded_and_push_out_nobody_elses(school, monkeypatch):
    monkeypatch.setattr(reading_notes, "MOST_FOR_A_WORK", 5)
    other = open_work(school.assignment, school.classmate)
    reading_notes.keep(other.pk, Notebook(added={"theirs": b"1"}))
    for start in (0, 4):
        with reading_notes.in_use(school.work.pk, lambda share: None) as notebook:
            notebook.added.update({str(number): b"1" for number in range(start, start + 4)})
        reading_notes.keep(school.work.pk, notebook)
    assert sorted(ReadingNote.objects.values_list("key", flat=True)) == [*"34567", "theirs"]


def test_the_oldest_notes_make_room_and_none_outlasts_a_few_days(school, monkeypatch):
    monkeypatch.setattr(reading_notes, "MOST_IN_ALL", 3)
    for key in "abcde":
        reading_notes.keep(school.work.pk, Notebook(added={key: b"1"}))
    assert sorted(ReadingNote.objects.values_list("key", flat=True)) == [*"cde"]
    ReadingNote.objects.filter(key="c").update(created_at=timezone.now() - timedelta(days=4))
    reading_notes.FORGET_OLD.run()
    assert sorted(ReadingNote.objects.values_list("key", flat=True)) == [*"de"]


def test_a_hand_in_leaves_no_notes(school, types):
    types(DRAFT)
    finish_jobs()
    types(f"{DRAFT} The end.")
    submissions.hand_in(school.work)
    finish_jobs()
    assert HintList.objects.exists()
    assert not ReadingNote.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_notes_are_in_no_backup_or_export_and_go_with_the_pupil(school, types, tmp_path):
    types(DRAFT)
    finish_jobs()
    assert ReadingNote.objects.exists()
    with archive.reading(saving.save("manual", tmp_path)) as (_, manifest):
        assert "essays_draft" in manifest.tables
        assert ReadingNote._meta.db_table not in manifest.tables
    exported = json.loads(
        zipfile.ZipFile(BytesIO(export_pupil(school.admin, school.pupil))).read("pupil.json")
    )
    assert "essays.Draft" in exported
    assert "essays.ReadingNote" not in exported

    types(f"{DRAFT} She feeds it every morning.")
    job = leases.claim_next()
    save = READ_AHEAD.run(job.target_id, lambda share: None)
    erase_pupil(school.admin, school.pupil)
    leases.finish(job, save)
    assert not ReadingNote.objects.exists()
    assert not Job.objects.filter(kind=READ_AHEAD.name).exists()
