from django.urls import path

from classroom.views import library

urlpatterns = [path("library/", library.library, name="library")]
