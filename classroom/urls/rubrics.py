from django.urls import path

from classroom.views import rubrics

urlpatterns = [
    path("library/rubrics/", rubrics.rubrics, name="rubrics"),
    path("library/rubrics/new/", rubrics.new_rubric, name="new_rubric"),
    path("library/rubrics/<int:rubric_id>/", rubrics.edit_rubric, name="edit_rubric"),
    path("library/rubrics/<int:rubric_id>/shelve/", rubrics.shelve_rubric, name="shelve_rubric"),
    path("assignments/<int:assignment_id>/rubric/", rubrics.choose_rubric, name="choose_rubric"),
]
