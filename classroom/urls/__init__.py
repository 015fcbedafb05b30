from classroom.urls import assignments, classes, library

urlpatterns = [*classes.urlpatterns, *library.urlpatterns, *assignments.urlpatterns]
