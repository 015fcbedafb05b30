from lms.connecting import invite
from lms.models import Choice, Course, Platform, Task
from tests.permissions.rules import EVERYONE, MARKUP, THE_ADMIN, THE_TEACHER

RULES = {
    EVERYONE: "lms_register lms_keys lms_login lms_begin lms_launch lms_enter lms_collect_choice",
    THE_TEACHER: "lms_choose lms_send_again",
    THE_ADMIN: "lms_platforms lms_add_platform lms_new_key lms_platform lms_test",
}


def arrange(school, ids):
    """The platform has no address, so that testing its connection calls nothing."""
    platform = Platform.objects.create(name=MARKUP, issuer=MARKUP, client_id=MARKUP, last_refusal=MARKUP)
    course = Course.objects.create(
        platform=platform, context_id="1", title=MARKUP, school_class=school.group, roster_problem=MARKUP
    )
    choice = Choice.objects.create(issuer=MARKUP, item=school.prompt)
    Task.objects.create(course=course, choice=choice, assignment=school.assignment)
    launch = platform.launches.create(nonce="1", token_hash="1", teacher=school.teacher)
    ids["lms_register", "token"] = invite(school.admin, MARKUP, [])
    ids.update(platform_id=platform.pk, launch_id=launch.pk)
