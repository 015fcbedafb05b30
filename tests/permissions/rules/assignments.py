from tests.permissions.rules import THE_PUPIL, THE_TEACHER

RULES = {
    THE_PUPIL: "reopen_work",
    THE_TEACHER: "assign assignment live act_on_all edit_assignment withdraw marking extension comment",
}


def arrange(school, ids):
    ids.update(item_id=school.prompt.pk, assignment_id=school.assignment.pk, work_id=school.work.pk)
