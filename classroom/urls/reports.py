from django.urls import include, path

from classroom.views import reports

class_patterns = [
    path("report/", reports.class_report, name="class_report"),
    path("report/<slug:chart_key>/<slug:bar_key>/", reports.behind_bar, name="behind_bar"),
    path("report/pupils/", reports.pupil_reports, name="pupil_reports"),
    path("pupils/<int:pupil_id>/report/", reports.pupil_reports, name="pupil_report"),
    path("pupils/<int:pupil_id>/target/", reports.target, name="pupil_target"),
    path("gradebook/", reports.gradebook_page, name="gradebook"),
    path("gradebook.xlsx", reports.gradebook_xlsx, name="gradebook_xlsx"),
    path("gradebook.csv", reports.gradebook_csv, name="gradebook_csv"),
]
urlpatterns = [
    path("classes/<int:class_id>/", include(class_patterns)),
    path("progress/", reports.my_progress, name="my_progress"),
]
