"""A course's class, and an activity's assignment."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from classroom import assigning, classes
from classroom.library import items
from classroom.models import Assignment, SchoolClass
from lms import marks, people
from lms.errors import BadLaunch
from lms.messages import Arrival
from lms.models import Choice, Course, Identity, Platform, Task

UNTITLED = "Course"


@transaction.atomic
def arrive(platform: Platform, arrival: Arrival) -> tuple[User, Course]:
    people.lock(platform)
    people.require_allowed(platform, arrival.person)
    course, identity = _course_of(platform, arrival), people.identity_of(platform, arrival.person)
    if course.is_running:
        admit(course, identity)
    return identity.user, course


def _course_of(platform: Platform, arrival: Arrival) -> Course:
    course = platform.courses.filter(context_id=arrival.context_id).first()
    if course is None:
        school_class = SchoolClass.objects.create(name=UNTITLED)  # with no join code: the course decides
        course = Course(platform=platform, context_id=arrival.context_id, school_class=school_class)
    if arrival.course_title and arrival.course_title != course.title:
        course.title = arrival.course_title
        classes.rename_class(course.school_class, course.title)
    course.roster_url = arrival.roster_url or course.roster_url
    course.save()
    return course


def admit(course: Course, identity: Identity) -> None:
    _, is_new = course.members.update_or_create(identity=identity, defaults={"seen_at": timezone.now()})
    if not identity.user.is_pupil:
        course.school_class.teachers.add(identity.user)
    elif is_new or not course.school_class.memberships.filter(pupil=identity.user).exists():
        classes.enrol(course.school_class, identity.user)
        marks.send_for_course(course)


def has_teacher(course: Course) -> bool:
    return course.school_class.teachers.filter(is_active=True).exists()


@transaction.atomic
def assignment_for(course: Course, arrival: Arrival) -> Assignment | None:
    """It is set when the activity is first opened in that course. None if it is gone, or none was chosen."""
    people.lock(course.platform)
    choice = Choice.objects.filter(code=arrival.choice_code, issuer=course.platform.issuer).first()
    if choice is None:
        return None
    task = course.tasks.filter(choice=choice).first() or _set(choice, course)
    if arrival.column_url:
        column, is_new = task.columns.update_or_create(
            link_id=arrival.link_id, defaults={"url": arrival.column_url}
        )
        if is_new:
            marks.send_soon(column.pk)
    return task.assignment


def _set(choice: Choice, course: Course) -> Task:
    school_class, item = course.school_class, choice.item
    teachers = list(school_class.teachers.filter(is_active=True).order_by("pk"))
    if not teachers:
        raise BadLaunch("This task is not ready yet", "Ask your teacher to open it once. Then try again.")
    unlinked = school_class.assignments.filter(
        item=item, deleted_at=None, is_for_everyone=True, lms_tasks=None
    )
    assignment = unlinked.first()
    if assignment is None:
        earlier = Assignment.objects.filter(lms_tasks__choice=choice).order_by("pk").first()
        if item.deleted_at or item.owner not in teachers:  # or they could edit another class's task
            item = items.copy(item, teachers[0])
        rules = classes.rules_of(earlier) if earlier else {"scale": choice.scale}
        assignment = assigning.assign(item, school_class, **rules)
    return course.tasks.create(choice=choice, assignment=assignment)
