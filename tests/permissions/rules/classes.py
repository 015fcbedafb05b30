from tests.permissions.rules import EVERYONE, MARKUP, PUPILS, SIGNED_IN, STAFF, THE_TEACHER

RULES = {
    EVERYONE: "join",
    SIGNED_IN: "home",
    PUPILS: "join_another",
    STAFF: "new_class",
    THE_TEACHER: "class add_pupils new_password",
}


def arrange(school, ids):
    school.group.name = MARKUP
    school.group.save()
    ids.update(class_id=school.group.pk)
