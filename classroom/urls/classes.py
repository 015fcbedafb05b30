from django.urls import path

from classroom.views import classes, home, joining

urlpatterns = [
    path("", home.home, name="home"),
    path("join/", joining.join, name="join"),
    path("join/another/", joining.join_another, name="join_another"),
    path("classes/new/", classes.new_class, name="new_class"),
    path("classes/<int:class_id>/", classes.class_page, name="class"),
    path("classes/<int:class_id>/pupils/add/", classes.add_pupils, name="add_pupils"),
    path("classes/<int:class_id>/pupils/<int:pupil_id>/password/", classes.new_password, name="new_password"),
]
