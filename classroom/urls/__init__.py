from classroom.urls import assignments, classes, library, reports

urlpatterns = [*classes.urlpatterns, *library.urlpatterns, *assignments.urlpatterns, *reports.urlpatterns]
