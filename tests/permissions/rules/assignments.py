from classroom import concerns
from scoring import Stretch
from tests.permissions.rules import MARKUP, THE_PUPIL, THE_TEACHER

RULES = {
    THE_PUPIL: "reopen_work",
    THE_TEACHER: """
        assign assignment live act_on_all edit_assignment withdraw marking extension comment read_today
    """,
}


def arrange(school, ids):
    concerns.note(school.work, MARKUP, [Stretch(0, len(MARKUP))])
    ids.update(item_id=school.prompt.pk, assignment_id=school.assignment.pk, work_id=school.work.pk)
