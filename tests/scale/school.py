"""A school of any size, built in seconds. Its texts and results are made up, and no model runs."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import product
from types import SimpleNamespace

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from accounts.models import Role, User
from classroom.models import Assignment, Comment, Membership, SchoolClass, Work
from tests.scale import content
from tests.texts import PASSWORD

FIRST_NAMES = "Amira Ben Chloé Dev Elif Femi Grace Hugo Ines Jun Kofi Lena Mateo Nia Omar".split()
LAST_NAMES = "Adeyemi Brown Costa Díaz Evans Fischer Gupta".split()
# What becomes of each ten pieces of work. The first, of every class's first pupil, is still open.
FATES = "writing released handed_in marked late released returned zero excused missing".split()


@dataclass(frozen=True)
class Size:
    classes: int
    pupils_a_class: int
    assignments_a_class: int  # essays and paraphrase exercises by turns
    checks: int  # essay checks and paraphrase tries together, spread evenly over the work that is begun

    def __str__(self):
        pupils, assignments = self.classes * self.pupils_a_class, self.classes * self.assignments_a_class
        return f"classes {self.classes}, pupils {pupils}, assignments {assignments}, checks {self.checks:,}"


@transaction.atomic
def build_school(size):
    """One teacher has every class. The result names its people and rows as the `school` fixture does."""
    password = make_password(PASSWORD)
    roles = {"admin": Role.ADMIN, "teacher": Role.TEACHER, "other_teacher": Role.TEACHER}
    people = {
        name: User.objects.create(username=name, first_name=name.title(), role=role, password=password)
        for name, role in (roles | {"other_pupil": Role.PUPIL}).items()
    }
    school = SimpleNamespace(**people, other_group=SchoolClass.objects.create(name="Next door"))
    school.other_group.teachers.add(school.other_teacher)
    school.other_group.pupils.add(school.other_pupil)
    classes = [_build_class(school.teacher, number, size, password) for number in range(size.classes)]
    works = Work.objects.bulk_create(work for *_, works in classes for work in works)
    content.fill(works, size.checks, school.teacher)
    Comment.objects.bulk_create(
        Comment(work=work, anchor="", quote="", text="Give an example here.", shared_at=work.released_at)
        for work in works
        if work.note
    )
    school.group, pupils, assignments, _ = classes[0]
    school.pupil, school.classmate = pupils[:2]
    school.assignment, school.practice = assignments[:2]
    school.prompt, school.exercise = school.assignment.item, school.practice.item
    school.work, school.practice_work = (one.works.get(pupil=school.pupil) for one in assignments[:2])
    return school


def _build_class(teacher, number, size, password):
    now = timezone.now()
    group = SchoolClass.objects.create(name=f"Year {number + 5}", join_code=f"CLASS{number}")
    group.teachers.add(teacher)
    pupils = User.objects.bulk_create(
        User(
            username=f"pupil{number}x{n}",
            first_name=FIRST_NAMES[n % len(FIRST_NAMES)],
            last_name=LAST_NAMES[(n + number) % len(LAST_NAMES)],
            role=Role.PUPIL,
            password=password,
        )
        for n in range(size.pupils_a_class)
    )
    joined_at = now - timedelta(weeks=size.assignments_a_class + 1)
    Membership.objects.bulk_create(
        Membership(school_class=group, pupil=pupil, joined_at=joined_at) for pupil in pupils
    )
    assignments = Assignment.objects.bulk_create(
        Assignment(
            school_class=group,
            item=(content.new_prompt, content.new_exercise)[n % 2](teacher, n // 2 + 1),
            opens_at=now - timedelta(weeks=n, days=5),
            due_at=now - timedelta(weeks=n, days=2),
            scale="10" if n else "",
        )
        for n in range(size.assignments_a_class)
    )
    fates = (
        (assignment, pupil, FATES[(row + column // 2) % len(FATES)])
        for (column, assignment), (row, pupil) in product(enumerate(assignments), enumerate(pupils))
    )
    return group, pupils, assignments, [_work(*one) for one in fates if one[-1] != "missing"]


def _work(assignment, pupil, fate):
    if fate == "excused":
        return Work(assignment=assignment, pupil=pupil, is_excused=True)
    moment = assignment.due_at + timedelta(hours=3 if fate == "late" else -3)
    work = Work(assignment=assignment, pupil=pupil, active_at=moment)
    if fate != "writing":
        work.handed_in_at = work.finished_at = moment
    if fate in ("marked", "released", "zero"):
        work.mark, work.marked_at = "0" if fate == "zero" else str(6 + pupil.pk % 5), moment
        work.note = "A clear start. Next time, give one more reason."
    work.released_at = moment if fate == "released" else None
    work.returned_at = moment if fate == "returned" else None
    return work
