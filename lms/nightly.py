from jobs.chores import Chore
from lms import launches, marks, rosters
from lms.models import Course


def catch_up() -> None:
    launches.forget_old()
    for course in Course.objects.filter(platform__is_on=True).select_related("school_class"):
        if course.is_running:
            rosters.read_soon(course)
            marks.send_for_course(course)


CATCH_UP = Chore("lms.catch_up", catch_up)
