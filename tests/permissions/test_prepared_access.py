"""The prepared queries find exactly what `access.works` has."""

import random
from datetime import timedelta

from django.utils import timezone

from classroom import access, classes
from classroom.models import Assignment, SchoolClass
from classroom.work import open_work


def test_they_agree_however_the_task_and_the_class_stand(school):
    chance, seen = random.Random(0), set()
    works = [school.work, open_work(school.assignment, school.classmate)]
    users = [school.admin, school.teacher, school.other_teacher, school.pupil, school.classmate]

    def seldom(value, otherwise=None):
        return value if chance.random() < 0.2 else otherwise

    for _ in range(40):
        now = timezone.now()
        SchoolClass.objects.update(deleted_at=seldom(now), archived_at=seldom(now))
        opens_at = seldom(now + timedelta(hours=1), now)
        Assignment.objects.update(
            deleted_at=seldom(now), is_for_everyone=seldom(False, True), opens_at=opens_at
        )
        school.assignment.chosen_pupils.set([chance.choice(users[3:])])
        classes.enrol(school.group, school.pupil)
        school.group.pupils.remove(*seldom([school.pupil], []))
        for user in users:
            found = {access.find_work(user, work.pk) for work in works} - {None}
            assert found == set(access.works(user))
            seen.add((user.is_pupil, len(found)))
    assert seen == {(True, 0), (True, 1), (False, 0), (False, 1), (False, 2)}
