"""Makes a class follow its course's list of members. A list that was not read whole changes nothing."""

import time
from contextlib import suppress
from datetime import datetime
from functools import partial

from django.db import transaction
from django.utils import timezone

from classroom import classes
from classroom.errors import Refused
from jobs.kinds import JobKind, ReportProgress, Save
from lms import courses, keys, names, people
from lms.calls import call
from lms.errors import LmsError
from lms.messages import Person, listed, person_in
from lms.models import Course
from lms.queueing import run_again

MAX_MEMBERS = 5_000
MAX_PAGES = 200
TIME_LIMIT_SECONDS = 45  # well within a job's
MEDIA_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"


def read_soon(course: Course) -> None:
    if course.roster_url and course.is_running:
        run_again(READ_ROSTER.name, course.pk)


def read_now(course: Course) -> None:
    _read(course.pk, lambda _: None)()


def _read(course_id: int, _progress: ReportProgress) -> Save:
    this_course, began_at = Course.objects.filter(pk=course_id).exclude(roster_url=""), timezone.now()
    if (course := this_course.first()) is None:
        return lambda: None
    try:
        return partial(_follow, course, _members(course), began_at)
    except LmsError as error:
        return partial(this_course.update, roster_problem=str(error))


def _members(course: Course) -> list[Person]:
    token = keys.access_token(course.platform, names.ROSTER_SCOPE)
    headers = {"Authorization": f"Bearer {token}", "Accept": MEDIA_TYPE}
    url, deadline = course.roster_url, time.monotonic() + TIME_LIMIT_SECONDS
    found: list[Person] = []
    for _ in range(MAX_PAGES):
        answer = call(course.platform.origins, "GET", url, headers=headers)
        members = answer.data().get("members")
        if not (isinstance(members, list) and all(isinstance(one, dict) for one in members)):
            raise LmsError("The LMS's answer has no list of members.")
        for one in members:
            roles = listed(one, "roles")
            if one.get("status", "Active") == "Active" and names.TEST_USER not in roles:
                found.append(person_in(one, one.get("user_id"), roles))
        if len(found) > MAX_MEMBERS:
            raise LmsError(f"The course has more than {MAX_MEMBERS:,} members.")
        if not (url := answer.next_page):
            if usable := [person for person in found if person.subject and person.role]:
                return usable
            raise LmsError("The LMS lists nobody in the course.")
        if time.monotonic() > deadline:
            break
    raise LmsError("The LMS's list of members did not come to an end.")


@transaction.atomic
def _follow(course: Course, members: list[Person], began_at: datetime) -> None:
    platform = course.platform
    people.lock(platform)
    classes.lock(course.school_class)
    if not course.is_running:
        return
    known, present = set(course.members.values_list("identity", flat=True)), set()
    for person in members:
        if not people.is_barred(platform, person):
            identity = people.identity_of(platform, person)
            present.add(identity.pk)
            if identity.pk not in known:  # so one whom the teacher has moved or removed is not put back
                courses.admit(course, identity)
    # Someone who has launched since the list was read is in the course.
    left = course.members.filter(
        identity__in=known - present, seen_at__lt=began_at, identity__user__is_active=True
    )
    for member in list(left.select_related("identity__user")):
        user = member.identity.user
        with suppress(Refused), transaction.atomic():  # a class keeps its last teacher, until it has another
            member.delete()
            if not course.members.filter(identity__user=user).exists():
                (classes.remove_pupil if user.is_pupil else classes.remove_teacher)(course.school_class, user)
    Course.objects.filter(pk=course.pk).update(roster_problem="")


READ_ROSTER = JobKind("lms.read_roster", _read)
