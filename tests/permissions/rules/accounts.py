from accounts.links import invite
from accounts.models import Role
from tests.permissions.rules import EVERYONE, MARKUP, STAFF

RULES = {EVERYONE: "sign_in sign_out session welcome", STAFF: "change_password"}


def arrange(school, ids):
    for user in (school.pupil, school.teacher):
        user.last_name = MARKUP
        user.save()
    ids.update(token=invite(Role.TEACHER).split("/")[-2], pupil_id=school.pupil.pk)
