"""Moves and merges beside the bin: work comes back, and a task is never both marked and missing."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom import access, bin, classes, marking, transfers
from classroom.assigning import assign
from classroom.library import items
from classroom.models import Assignment, LibraryItem, Membership
from classroom.reports.gradebook import gradebook
from classroom.work import open_work
from dashboard.pupils.rows import rows_about
from essays import submissions
from paraphrase import attempts
from paraphrase.exercises import create_exercise
from tests.actions import write


@pytest.fixture
def club(school):
    return classes.create_class(school.teacher, "Club")


def mark(work, given="17"):
    write(work, "I like dogs.")
    submissions.hand_in(work)
    marking.set_mark(work, given, "")


def results(school, school_class, pupil=None):
    """The pupil's row of the gradebook, once everything is due."""
    Assignment.objects.update(due_at=timezone.now())
    Membership.objects.update(joined_at=timezone.now() - timedelta(days=1))
    assignments = list(access.assignments(school.teacher).filter(school_class=school_class))
    (row,) = (row for row in gradebook(school_class, assignments) if row.pupil == (pupil or school.pupil))
    return sorted(cell.mark or cell.state.label for cell in row.cells if cell.standing)


def empty_the_bin():
    Assignment.objects.exclude(deleted_at=None).update(deleted_at=timezone.now() - bin.KEPT_FOR)
    bin.purge()


@pytest.mark.parametrize("meanwhile", ["nothing", "the club has it too", "moved on", "moved back"])
def test_work_on_a_withdrawn_assignment_comes_back_after_a_move(school, club, client_for, meanwhile):
    mark(school.work)
    school.assignment.move_to_bin()
    transfers.move_pupil(school.pupil, school.group, last := club)
    if meanwhile == "the club has it too":
        assign(school.prompt, club)
    elif meanwhile != "nothing":
        last = school.group if meanwhile == "moved back" else classes.create_class(school.teacher, "Choir")
        transfers.move_pupil(school.pupil, club, last)
    client_for(school.teacher).post(reverse("recover", args=["assignment", school.assignment.pk]))
    assert bin.contents(school.teacher) == []
    empty_the_bin()
    assert results(school, last) == ["17"]
    assert list(access.works(school.pupil)) == [school.work]


def test_recovering_one_pupils_copy_leaves_the_rest_withdrawn(school, club):
    school.assignment.move_to_bin()
    for pupil in (school.pupil, school.classmate):
        mark(open_work(school.assignment, pupil))
        transfers.move_pupil(pupil, school.group, club)
    bin.recover(copy := club.assignments.get(chosen_pupils=school.pupil))
    bin.recover(copy)
    assert list(access.assignments(school.teacher)) == [copy]
    assert "Club, only Carl Test" in [str(one.where) for one in bin.contents(school.teacher)[0][2]]


def test_two_moved_pupils_both_join_the_new_classs_assignment(school, club):
    twin = assign(school.prompt, club, opens_at=timezone.now() - timedelta(hours=1))
    school.assignment.move_to_bin()
    for pupil in (school.pupil, school.classmate):
        mark(open_work(school.assignment, pupil))
        transfers.move_pupil(pupil, school.group, club)
    bin.recover(school.assignment)
    assert list(club.assignments.all()) == [twin] and twin.works.count() == 2


def test_work_joins_the_new_classs_assignment_when_that_is_recovered(school, club):
    mark(school.work)
    (twin := assign(school.prompt, club)).move_to_bin()
    transfers.move_pupil(school.pupil, school.group, club)
    bin.recover(twin)
    assert results(school, club) == ["17"] and twin.works.get() == school.work


def test_an_extra_task_for_one_pupil_is_not_taken_for_a_copy(school):
    mark(open_work(assign(school.prompt, school.group, [school.pupil]), school.pupil))
    school.assignment.move_to_bin()
    bin.recover(school.assignment)
    assert results(school, school.group) == ["17", "Missing"]


def test_a_moved_pupil_does_not_owe_a_task_that_was_marked_on_another_scale(school, club):
    mark(school.work)
    assign(school.prompt, club, scale="A, B, C")
    transfers.move_pupil(school.pupil, school.group, club)
    assert results(school, club) == ["17", "Excused"]


@pytest.mark.parametrize("binned", ["assignment", "group"])
def test_a_prompt_comes_back_with_the_assignment_that_needs_it(school, binned):
    getattr(school, binned).move_to_bin()
    items.delete(school.prompt)
    bin.recover(getattr(school, binned))
    assert access.library(school.teacher, LibraryItem).get().title == "Pets"


@pytest.mark.parametrize("is_withdrawn", [False, True])
@pytest.mark.parametrize("marked_account", ["pupil", "classmate"])
def test_an_abandoned_draft_beside_a_marked_essay_is_no_second_result(school, marked_account, is_withdrawn):
    main, draft = (open_work(school.assignment, one) for one in (school.pupil, school.classmate))
    if marked_account == "classmate":
        main, draft = draft, main
    mark(main)
    write(draft, "A start that I gave up.")
    if is_withdrawn:
        school.assignment.move_to_bin()
    assert transfers.merge_accounts(school.teacher, school.pupil, school.classmate) == transfers.Merged(0, 1)
    bin.recover(school.assignment)
    assert results(school, school.group) == ["17"]
    empty_the_bin()
    assert school.pupil.works.get().draft.versions.filter(text="A start that I gave up.").exists()


def test_a_recovered_second_draft_is_not_missing(school):
    mark(school.work)
    write(open_work(school.assignment, school.classmate), "A start.")
    transfers.merge_pupils(school.teacher, school.pupil, school.classmate)
    bin.recover(Assignment.objects.exclude(deleted_at=None).get())
    assert results(school, school.group) == ["17", "Excused"]


@pytest.mark.parametrize(("given", "note", "second"), [("9", "", "9"), ("", "Go on.", "Excused")])
def test_what_a_teacher_has_written_on_stays_out_of_the_bin(school, given, note, second):
    mark(school.work)
    write(other := open_work(school.assignment, school.classmate), "A start.")
    marking.set_mark(other, given, note)
    assert transfers.merge_pupils(school.teacher, school.pupil, school.classmate) == 1
    assert results(school, school.group) == ["17", second]


def test_an_abandoned_paraphrase_is_neither_lost_nor_missing(school):
    exercise = create_exercise(school.teacher, "Weather", ["It rained all day.", "The wind was cold."])
    rain, wind = exercise.sentences.all()
    practice = assign(exercise, school.group)
    attempts.save_answer(open_work(practice, school.classmate), wind, "A chilly breeze")
    attempts.attempt(main := open_work(practice, school.pupil), rain, "The rain never stopped.")
    attempts.hand_in(main)
    marking.set_mark(main, "17", "")
    school.assignment.move_to_bin()
    transfers.merge_pupils(school.teacher, school.pupil, school.classmate)
    empty_the_bin()
    assert "Missing" not in results(school, school.group)
    assert "A chilly breeze" in str([list(rows.values()) for rows in rows_about(school.pupil).values()])
