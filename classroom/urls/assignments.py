from django.urls import include, path

from classroom.views import assigning, concerns, following, marking, pupil_actions

assignment_patterns = [
    path("", following.assignment_page, name="assignment"),
    path("live/", following.live, name="live"),
    path("all/", following.act_on_all, name="act_on_all"),
    path("edit/", assigning.edit_assignment, name="edit_assignment"),
    path("withdraw/", assigning.withdraw, name="withdraw"),
    path("pupils/<int:pupil_id>/", marking.marking_page, name="marking"),
    path("pupils/<int:pupil_id>/extension/", assigning.extension, name="extension"),
]
urlpatterns = [
    path("library/<int:item_id>/assign/", assigning.assign, name="assign"),
    path("assignments/<int:assignment_id>/", include(assignment_patterns)),
    path("work/<int:work_id>/comments/", marking.comment, name="comment"),
    path("work/<int:work_id>/read/", concerns.read_today, name="read_today"),
    path("work/<int:work_id>/reopen/", pupil_actions.reopen, name="reopen_work"),
]
