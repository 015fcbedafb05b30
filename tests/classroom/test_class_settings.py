from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.urls import reverse
from django.utils import timezone

from classroom import access, classes
from classroom.assigning import change


def test_co_teachers_come_and_go_but_never_the_last(school, client_for):
    client, url = client_for(school.teacher), reverse("class_settings", args=[school.group.pk])
    leave = reverse("remove_co_teacher", args=[school.group.pk, school.teacher.pk])
    assert "A class needs a teacher" in client.post(leave).text
    client.post(url, {"act": "add_teacher", "teacher": school.pupil.pk})
    client.post(url, {"act": "add_teacher", "teacher": school.other_teacher.pk})
    client.post(leave)
    assert list(school.group.teachers.all()) == [school.other_teacher]


def test_rename_archive_and_delete(school, client_for):
    client, url = client_for(school.teacher), reverse("class_settings", args=[school.group.pk])
    client.post(url, {"act": "rename", "name": "5B"})
    for act, for_pupil, for_teacher in (("archive", 0, 1), ("unarchive", 1, 1), ("delete", 0, 0)):
        client.post(url, {"act": act})
        assert access.classes(school.pupil).filter(name="5B").count() == for_pupil
        assert access.classes(school.teacher).filter(name="5B").count() == for_teacher


def test_reused_assignments_keep_their_rules_and_clock_times(school, client_for, settings):
    settings.TIME_ZONE = "Europe/Helsinki"
    opens_at = datetime(2025, 10, 21, 9, tzinfo=ZoneInfo("Europe/Helsinki"))  # the clocks change on the 26th
    change(school.assignment, opens_at=opens_at, due_at=opens_at + timedelta(days=7), scale="10")
    classes.set_archived(school.group, is_archived=True)
    target, day = classes.create_class(school.teacher, "Next year"), date(date.today().year + 1, 1, 10)
    sent = {"target": target.pk, "first_day": day, "assignments": [school.assignment.pk]}
    for _ in range(2):
        client_for(school.teacher).post(reverse("reuse_assignments", args=[school.group.pk]), sent)
    copy = target.assignments.get()
    times = [f"{timezone.localtime(moment):%d %b %H:%M}" for moment in (copy.opens_at, copy.due_at)]
    assert (times, copy.scale, copy.works.count()) == (["10 Jan 09:00", "17 Jan 09:00"], "10", 0)
