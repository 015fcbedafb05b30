from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from classroom import access, bin, classes
from classroom.assigning import assign
from classroom.models import LibraryItem, SchoolClass, Work
from classroom.work import open_work
from essays import submissions
from jobs.chores import run_due_chores
from paraphrase import attempts
from paraphrase.exercises import create_exercise
from tests.actions import write


def binned(school, shelf):
    if shelf == "pupil":
        classes.remove_pupil(school.group, school.pupil)
        return school.group.removals.get()
    row = {
        "class": school.group,
        "assignment": school.assignment,
        "item": school.prompt,
        "rubric": school.teacher.rubrics.create(title="Story", grid={}),
        "comment": school.work.comments.create(text="Good"),
        "saved-comment": school.teacher.saved_comments.create(text="Good"),
    }[shelf]
    row.move_to_bin()
    return row


def age(*rows, days):
    for row in rows:
        row.deleted_at = timezone.now() - timedelta(days=days)
        row.save()


@pytest.mark.parametrize("shelf", bin.SHELVES)
def test_only_its_teacher_recovers_it_and_only_for_thirty_days(school, client_for, shelf):
    row, client = binned(school, shelf), client_for(school.teacher)
    url = reverse("recover", args=[shelf, row.pk])
    age(row, days=30)
    assert client.post(url).status_code == 404
    age(row, days=29)
    bin.purge()
    assert url in client.get(reverse("bin")).text
    assert client_for(school.other_teacher).post(url).status_code == 404
    assert "The bin is empty" in client.post(url, follow=True).text
    assert list(access.works(school.teacher)) == list(access.works(school.pupil)) == [school.work]


def test_the_purge_erases_a_class_its_work_and_the_items_that_the_work_protected(school):
    write(school.work, "I like dogs.")
    submissions.hand_in(school.work)
    exercise = create_exercise(school.teacher, "Rain", ["It rained all day."])
    practice = open_work(assign(exercise, school.group), school.pupil)
    attempts.attempt(practice, exercise.sentences.get(), "The rain never stopped.")
    classes.enrol(school.other_group, school.classmate)
    age(school.group, school.prompt, exercise, days=31)
    run_due_chores()
    assert list(SchoolClass.objects.all()) == [school.other_group]
    assert not Work.objects.exists()
    assert not LibraryItem.objects.filter(owner=school.teacher).exists()
    assert set(User.objects.filter(role="pupil")) == {school.classmate, school.other_pupil}


def test_an_item_that_is_still_assigned_stays_hidden(school):
    age(school.prompt, days=31)
    bin.purge()
    assert access.works(school.pupil).get().assignment.item.title == "Pets"
    assert bin.contents(school.teacher) == []
    assert not access.library(school.teacher, LibraryItem).exists()


def test_a_purged_pupil_keeps_what_they_have_in_other_classes(school):
    classes.enrol(school.other_group, school.pupil)
    elsewhere = open_work(assign(school.prompt, school.other_group), school.pupil)
    age(binned(school, "pupil"), days=31)
    bin.purge()
    assert list(Work.objects.all()) == [elsewhere]
