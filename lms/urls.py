from django.urls import path

from lms.views import admin, launching, teaching

urlpatterns = [
    path("admin/lms/", admin.platforms, name="lms_platforms"),
    path("admin/lms/add/", admin.add_platform, name="lms_add_platform"),
    path("admin/lms/new-key/", admin.new_key, name="lms_new_key"),
    path("admin/lms/<int:platform_id>/", admin.edit_platform, name="lms_platform"),
    path("admin/lms/<int:platform_id>/test/", admin.test_platform, name="lms_test"),
    path("lms/register/<str:token>/", admin.register, name="lms_register"),
    path("lms/keys/", launching.public_keys, name="lms_keys"),
    path("lms/login/", launching.login, name="lms_login"),
    path("lms/begin/", launching.begin, name="lms_begin"),
    path("lms/launch/", launching.launch, name="lms_launch"),
    path("lms/enter/", launching.enter, name="lms_enter"),
    path("lms/choose/<int:launch_id>/", teaching.choose, name="lms_choose"),
    path("lms/choice/", teaching.collect_choice, name="lms_collect_choice"),
    path("lms/assignments/<int:assignment_id>/send/", teaching.send_again, name="lms_send_again"),
]
