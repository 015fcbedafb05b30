from tests.permissions.rules import THE_ADMIN

RULES = {
    THE_ADMIN: """dashboard retry_jobs back_up admin_use admin_school audit_log teachers cancel_invitations
    reset_teacher deactivate_teacher reactivate_teacher admin_classes hand_over admin_pupils export_pupil
    erase_pupil"""
}


def arrange(school, ids):
    ids.update(staff_id=school.teacher.pk)
