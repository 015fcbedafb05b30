from django.urls import include, path

from dashboard.views import health, pupils, school, staff, tokens

urlpatterns = [
    path("", health.overview, name="dashboard"),
    path("retry/", health.retry_jobs, name="retry_jobs"),
    path("back-up/", health.back_up, name="back_up"),
    path("", include("dashboard.model_urls")),
    path("use/", school.use, name="admin_use"),
    path("school/", school.school, name="admin_school"),
    path("log/", school.log, name="audit_log"),
    path("teachers/", staff.teachers, name="teachers"),
    path("teachers/cancel-invitations/", staff.cancel_invitations, name="cancel_invitations"),
    path("teachers/<int:staff_id>/reset/", staff.reset, name="reset_teacher"),
    path("teachers/<int:staff_id>/deactivate/", staff.deactivate, name="deactivate_teacher"),
    path("teachers/<int:staff_id>/reactivate/", staff.reactivate, name="reactivate_teacher"),
    path("tokens/", tokens.everyones, name="admin_tokens"),
    path("classes/", staff.classes, name="admin_classes"),
    path("classes/<int:class_id>/hand-over/", staff.hand_over, name="hand_over"),
    path("pupils/", pupils.find, name="admin_pupils"),
    path("pupils/<int:pupil_id>/export/", pupils.export, name="export_pupil"),
    path("pupils/<int:pupil_id>/erase/", pupils.erase, name="erase_pupil"),
]
