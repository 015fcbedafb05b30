from tests.permissions.rules import PUPILS, THE_TEACHER

RULES = {
    PUPILS: "my_progress",
    THE_TEACHER: "class_report behind_bar pupil_reports pupil_report gradebook gradebook_xlsx gradebook_csv",
}


def arrange(school, ids):
    ids.update(chart_key="skills", bar_key="semantic")
