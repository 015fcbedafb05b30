import pytest
from django.urls import reverse

from classroom import classes, marking, rescaling, transfers
from classroom.work import open_work
from jobs import leases
from jobs.models import Job
from lms import marks
from lms.models import Column, SentMark
from tests.lms.steps import account, new_browser, work_off


def give(assignment, person, mark, *, release=True):
    work = open_work(assignment, account(person))
    marking.set_mark(work, mark, "A private note")
    if release:
        marking.release(work)
    return work


def teachers_page(assignment):
    return new_browser(account("t1")).get(reverse("assignment", args=[assignment.pk])).text


def test_only_released_marks_go_and_changes_follow_in_order(lms, assignment):
    work = give(assignment, "p1", "7.5")
    give(assignment, "p2", "3", release=False)
    marking.take_back(give(assignment, "p3", "1"))
    work_off()
    assert lms.gradebook == {"p1": 7.5} and "1 arrived" in teachers_page(assignment)
    marking.set_mark(work, "0", "")
    work_off()
    assert lms.gradebook == {"p1": 0}
    marking.take_back(work)
    marking.set_mark(work, "9", "")
    work_off(later=True)
    assert [(one["userId"], one.get("scoreGiven")) for one in lms.scores] == [
        ("p1", 7.5),
        ("p1", 0),
        ("p1", None),
    ]
    times = [one["timestamp"] for one in lms.scores]
    assert times == sorted(set(times)) and "private" not in str(lms.scores)


def test_a_new_scale_follows_and_grades_stay_here(lms, assignment):
    give(assignment, "p1", "7")
    rescaling.rescale(assignment, "20", rescaling.CONVERT, account("t1"))
    work_off()
    assert (lms.scores[-1]["scoreGiven"], lms.scores[-1]["scoreMaximum"]) == (14, 20)
    rescaling.rescale(assignment, "A, B", rescaling.CLEAR, account("t1"))
    give(assignment, "p1", "A")
    work_off()
    assert lms.gradebook == {} and "takes only numbers" in teachers_page(assignment)


@pytest.mark.parametrize(
    ("where", "fault", "words"),
    [("/token", (401, {}), "refused (HTTP 401)"), ("/scores", (503, {}), "had an error (HTTP 503)")],
)
def test_a_failure_is_shown_and_tried_again_with_the_newest_mark(lms, assignment, where, fault, words):
    lms.faults[where] = fault
    work, _ = give(assignment, "p1", "4"), give(assignment, "p2", "5")
    work_off()
    page = teachers_page(assignment)
    assert "2 marks did not reach Hill Moodle" in page and words in page and "keeps trying" in page
    assert Job.objects.get(kind=marks.SEND_MARKS.name).state == Job.State.QUEUED
    lms.faults.clear()
    marking.set_mark(work, "8", "")
    work_off(later=True)
    assert [one["scoreGiven"] for one in lms.scores] == [8, 5]
    assert "did not reach" not in teachers_page(assignment)


def test_a_hanging_lms_holds_the_worker_for_one_call_only(lms, assignment, impatient):
    for person in ("p1", "p2", "p3"):
        give(assignment, person, "6")
    lms.faults["/token"] = "hang"
    lms.asked.clear()
    impatient()
    work_off()
    assert len(lms.asked) <= 1 and "3 marks did not reach" in teachers_page(assignment)


def test_one_refused_pupil_holds_up_nobody_and_can_be_sent_by_hand(lms, assignment):
    lms.ungradable.add("p1")
    give(assignment, "p1", "4"), give(assignment, "p2", "5")
    work_off()
    SentMark.objects.filter(is_confirmed=False).update(failures=len(marks.RETRY_DELAYS))
    work_off(later=True)
    assert lms.gradebook == {"p2": 5} and "stopped trying" in teachers_page(assignment)
    lms.ungradable.clear()
    for total in (2, 4):  # the failed one, and then all
        new_browser(account("t1")).post(reverse("lms_send_again", args=[assignment.pk]))
        work_off()
        assert (lms.gradebook, len(lms.scores)) == ({"p1": 4, "p2": 5}, total)


def test_a_mark_that_arrived_without_an_answer_is_still_taken_back(lms, assignment):
    lms.faults["/scores"] = "drop"
    work = give(assignment, "p1", "4")
    work_off()
    assert lms.gradebook == {"p1": 4}
    lms.faults.clear()
    marking.take_back(work)
    work_off()
    assert lms.gradebook == {}


def test_a_change_while_the_job_runs_waits_for_it_and_is_not_lost(lms, assignment):
    work = give(assignment, "p1", "4")
    job = leases.claim_next()
    save = marks.SEND_MARKS.run(Column.objects.get().pk, print)
    marking.set_mark(work, "5", "")
    assert leases.claim_next() is None
    leases.finish(job, save)
    work_off()
    assert [one["scoreGiven"] for one in lms.scores] == [4, 5]


def test_a_merged_account_keeps_its_way_in_and_its_gradebook_cell(lms, assignment):
    earlier = classes.join_as_new_pupil(assignment.school_class, "Pia", "Łoś", "a password")
    give(assignment, "p1", "4")
    transfers.merge_accounts(account("t1"), earlier, account("p1"))
    work_off()
    assert account("p1") == earlier and lms.gradebook == {"p1": 4}
