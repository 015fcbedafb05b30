from django.urls import include, path

from classroom.views import bin, class_settings, classes, home, joining, pupils, rosters

class_patterns = [
    path("", classes.class_page, name="class"),
    path("pupils/", pupils.pupils, name="class_pupils"),
    path("pupils/add/", rosters.add_pupils, name="add_pupils"),
    path("pupils/cards/", pupils.class_cards, name="class_cards"),
    path("pupils/<int:pupil_id>/manage/", pupils.manage_pupil, name="manage_pupil"),
    path("pupils/<int:pupil_id>/password/", pupils.new_password, name="new_password"),
    path("code/", pupils.join_code, name="join_code"),
    path("settings/", class_settings.class_settings, name="class_settings"),
    path("teachers/<int:teacher_id>/remove/", class_settings.remove_teacher, name="remove_co_teacher"),
    path("reuse/", class_settings.reuse_assignments, name="reuse_assignments"),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("join/", joining.join, name="join"),
    path("join/another/", joining.join_another, name="join_another"),
    path("classes/new/", classes.new_class, name="new_class"),
    path("classes/<int:class_id>/", include(class_patterns)),
    path("bin/", bin.bin_page, name="bin"),
    path("bin/<slug:shelf>/<int:row_id>/", bin.recover, name="recover"),
]
