from classroom.urls import assignments, classes, library, reports, rubrics

urlpatterns = [
    *classes.urlpatterns,
    *library.urlpatterns,
    *assignments.urlpatterns,
    *reports.urlpatterns,
    *rubrics.urlpatterns,
]
