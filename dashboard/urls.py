from django.urls import path

from dashboard import views

urlpatterns = [path("teachers/", views.teachers, name="teachers")]
