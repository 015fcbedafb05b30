from django.urls import reverse

from classroom import assigning, classes
from classroom.models import Assignment
from lms import nightly
from lms.models import Course
from tests.lms.steps import account, click, new_browser, work_off


def names_in(school_class):
    return {pupil.name for pupil in school_class.pupils.all()}


def next_night():
    nightly.catch_up()
    work_off()


def test_the_class_follows_a_roster_of_several_pages(lms, assignment):
    group = assignment.school_class
    assert (group.name, group.join_code) == ("English 5b", None)
    assert names_in(group) == {"Pia Łoś", "Omar Reed", "Mei Lin"}
    assert sum("/members" in path for path in lms.asked) == 3
    classes.join_as_new_pupil(group, "Added", "Here", "a password")
    classes.rename_pupil(account("p1"), "Pip", "Łoś")
    left = lms.people.pop("p2")
    lms.people |= {"p3": ("Mei Lin-Hart", "Learner"), "p4": ("New Comer", "Learner")}
    next_night()
    assert names_in(group) == {"Pip Łoś", "Mei Lin-Hart", "New Comer", "Added Here"}
    assert group.removals.get().pupil == account("p2")
    lms.people["p2"] = left
    next_night()
    assert "Omar Reed" in names_in(group) and not group.removals.exists()


def test_a_teacher_who_leaves_loses_the_class_once_it_has_another(lms, assignment):
    del lms.people["t1"]
    next_night()
    assert list(assignment.school_class.teachers.all()) == [account("t1")]
    lms.people["t2"] = ("Noor Aziz", "Instructor")
    next_night()
    assert list(assignment.school_class.teachers.all()) == [account("t2")]


def test_a_roster_that_is_not_read_whole_removes_nobody_and_the_teacher_is_told(lms, assignment):
    teacher, page = new_browser(account("t1")), reverse("assignment", args=[assignment.pk])
    one = {"members": [{"user_id": "t1", "roles": ["Instructor"]}]}
    cases = [
        ("page=2", (500, {}), "HTTP 500"),
        ("page=2", (200, "<p>Sign in</p>"), "other than the JSON"),
        ("/members", (200, {"members": []}), "lists nobody"),
        ("/members", (200, one, {"Link": '<https://other.example/>; rel="next"'}), "is not among"),
    ]
    for where, fault, words in cases:
        lms.faults = {where: fault}
        next_night()
        assert len(names_in(assignment.school_class)) == 3
        assert words in teacher.get(page).text
    lms.faults = {}
    teacher.post(reverse("lms_send_again", args=[assignment.pk]))
    work_off()
    assert "could not be read" not in teacher.get(page).text


def test_a_copied_course_gives_a_new_class_though_a_pupil_clicks_first(lms, assignment):
    assigning.change(assignment, try_limit=2)
    lms.people = {"t2": ("Noor Aziz", "Instructor"), "p9": ("Next Year", "Learner")}
    answer = click(lms, "p9", course="6a")
    copy = Assignment.objects.exclude(pk=assignment.pk).get()
    assert answer["Location"] == click(lms, "p9", course="6a")["Location"] == reverse("write", args=[copy.pk])
    assert (copy.school_class.name, names_in(copy.school_class)) == ("English 6a", {"Next Year"})
    assert (copy.item.title, copy.item.owner, copy.scale, copy.try_limit) == ("Pets", account("t2"), "10", 2)
    assert len(names_in(assignment.school_class)) == 3


def test_a_copied_course_with_no_teacher_yet_waits_for_one(lms, assignment):
    lms.faults["/members"] = (403, {})
    assert "Ask your teacher to open it once" in click(lms, "p1", course="6a").text
    click(lms, "t1", course="6a")
    assert Course.objects.get(context_id="6a").school_class.assignments.get().item == assignment.item


def test_a_withdrawn_task_and_an_archived_class_are_explained(lms, assignment):
    assignment.move_to_bin()
    answer = click(lms, "p1")
    assert "not open for you now" in answer.client.get(answer["Location"]).text
    classes.set_archived(assignment.school_class, is_archived=True)
    assert "This class has ended" in click(lms, "p1").text
    assert Assignment.objects.count() == 1
