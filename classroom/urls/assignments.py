from django.urls import include, path

from classroom.views import assigning, concerns, following, marking, own_work, pupil_actions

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
    path(
        "work/<int:work_id>/comments/<int:comment_id>/", pupil_actions.answer_comment, name="answer_comment"
    ),
    path("work/<int:work_id>/assess/", pupil_actions.assess, name="assess_self"),
    path("work/<int:work_id>/shared/", own_work.shared_passages, name="shared_passages"),
    path("work/<int:work_id>/start/", own_work.start, name="start_work"),
    path("work/<int:work_id>/pastes/", own_work.note_paste, name="note_paste"),
    path("work/<int:work_id>/read/", concerns.read_today, name="read_today"),
    path("work/<int:work_id>/reopen/", pupil_actions.reopen, name="reopen_work"),
]
