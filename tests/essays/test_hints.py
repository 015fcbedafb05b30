import pytest
from django.urls import reverse

from classroom import assigning
from classroom.work import open_work
from essays import submissions
from essays.background import FIND_HINTS
from essays.feedback import feedback_for
from essays.hints import hints_for, ignore_hint
from essays.models import HintList
from jobs.kinds import KINDS, JobKind
from jobs.models import Job
from jobs.runner import run_next_job
from tests.actions import checked, finish_jobs, write
from tests.texts import FOCUSED_ESSAY

ESSAY = f"{FOCUSED_ESSAY} My frend has a cat, and i think every frend needs a pet."


def hinted(submission, **who):
    return [hint.words for hint in hints_for(submission, **who).found]


def test_the_whole_class_has_topic_feedback_before_anyone_has_hints(school):
    finish_jobs()
    works = [school.work, open_work(school.assignment, school.classmate)]
    for work in works:
        write(work, ESSAY)
    checks = [submissions.check(work) for work in works]
    for _ in checks:
        run_next_job()
    assert all(map(feedback_for, checks))
    assert [hints_for(one).state for one in checks] == ["waiting", "waiting"]
    finish_jobs()
    assert sorted(hinted(checks[0])) == ["frend", "frend", "i"]


def test_a_failure_of_the_hints_hides_no_topic_feedback(school, client_for, monkeypatch):
    monkeypatch.setitem(KINDS, FIND_HINTS.name, JobKind(FIND_HINTS.name, lambda *_: 1 / 0))
    submission = checked(school.work, ESSAY)
    Job.objects.filter(kind=FIND_HINTS.name).update(state=Job.State.FAILED)
    assert hints_for(submission).state == "failed"
    reply = client_for(school.pupil).get(reverse("essay_feedback", args=[submission.pk]))
    assert reply.json()["state"] == "done"


@pytest.mark.parametrize(
    ("rules", "expected"), [({"hint_kinds": ["punctuation"]}, ["i"]), ({"holds_feedback": True}, [])]
)
def test_a_pupil_gets_the_kinds_that_were_chosen_and_the_teacher_all(school, rules, expected):
    submission = checked(school.work, ESSAY)
    assigning.change(school.assignment, **rules)
    submission.work.assignment.refresh_from_db()
    assert hinted(submission, for_pupil=True) == expected
    assert sorted(hinted(submission)) == ["frend", "frend", "i"]


def test_an_ignored_hint_stays_away_in_later_drafts(school):
    first = checked(school.work, ESSAY)
    for words in ("frend", "i think", "frend"):
        ignore_hint(first, ESSAY.index(words))
    later = checked(school.work, f"Today i write about pets. {ESSAY}")
    assert [hint.start for hint in hints_for(later, for_pupil=True).found] == [len("Today ")]


def test_an_essay_from_before_hints_gets_them_when_it_is_marked_and_the_report_names_the_pupil(
    school, client_for
):
    checked(school.work, ESSAY)
    HintList.objects.all().delete()
    Job.objects.all().delete()
    teacher, url = (
        client_for(school.teacher),
        reverse("marking", args=[school.assignment.pk, school.pupil.pk]),
    )
    assert "Looking for mistakes" in teacher.get(url).text
    finish_jobs()
    assert ">frend</span>" in teacher.get(url).text
    charts = teacher.get(reverse("class_report", args=[school.group.pk])).context["charts"]
    (bar,) = next(chart.bars for chart in charts if chart.key == "spellings")
    assert (bar.label, [(one.work_id, one.note) for one in bar.entries]) == (
        "friend",
        [(school.work.pk, "2 times: “frend”")],
    )
