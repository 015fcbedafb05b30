from classroom.assigning import assign
from tests.permissions.rules import EVERYONE, MARKUP, PUPILS, SIGNED_IN, STAFF, THE_TEACHER

RULES = {
    EVERYONE: "join",
    SIGNED_IN: "home",
    PUPILS: "join_another",
    STAFF: "new_class bin",
    THE_TEACHER: "class class_pupils add_pupils class_cards manage_pupil new_password join_code "
    "class_settings remove_co_teacher reuse_assignments recover",
}


def arrange(school, ids):
    school.group.name = MARKUP
    school.group.save()
    withdrawn = assign(school.prompt, school.group)
    withdrawn.move_to_bin()
    ids.update(class_id=school.group.pk)
    ids["remove_co_teacher", "teacher_id"] = school.teacher.pk
    ids["recover", "shelf"], ids["recover", "row_id"] = "assignment", withdrawn.pk
