from django.urls import include, path
from rest_framework.views import APIView

from api import views
from api.resources import assignments, attempts, classes, exercises, marking, prompts, submissions, work

RESOURCES: dict[str, tuple[str, type[APIView]]] = {
    "prompts/": ("prompts", prompts.PromptList),
    "prompts/<int:prompt_id>/": ("prompt", prompts.PromptDetail),
    "prompts/<int:prompt_id>/top-words/": ("top_words", prompts.TopWords),
    "prompts/<int:prompt_id>/pictures/<slug:checksum>/": ("picture", prompts.PictureData),
    "exercises/": ("exercises", exercises.ExerciseList),
    "exercises/<int:exercise_id>/": ("exercise", exercises.ExerciseDetail),
    "classes/": ("classes", classes.ClassList),
    "classes/<int:class_id>/": ("class", classes.ClassDetail),
    "classes/<int:class_id>/pupils/": ("pupils", classes.PupilList),
    "assignments/": ("assignments", assignments.AssignmentList),
    "assignments/<int:assignment_id>/": ("assignment", assignments.AssignmentDetail),
    "assignments/<int:assignment_id>/task/": ("task", assignments.Task),
    "submissions/": ("submissions", submissions.SubmissionList),
    "submissions/<int:submission_id>/": ("submission", submissions.SubmissionDetail),
    "submissions/<int:submission_id>/result/": ("submission_result", submissions.SubmissionResult),
    "attempts/": ("attempts", attempts.AttemptList),
    "attempts/<int:attempt_id>/": ("attempt", attempts.AttemptDetail),
    "attempts/<int:attempt_id>/result/": ("attempt_result", attempts.AttemptResult),
    "rubrics/": ("rubrics", marking.RubricList),
    "marks/": ("marks", marking.MarkList),
    "comments/": ("comments", marking.CommentList),
    "work/": ("work", work.WorkList),
    "work/hand-in/": ("hand_in", work.HandIn),
}
version_1 = [
    path("schema/", views.schema, name="api_schema"),
    path("docs/", views.docs, name="api_docs"),
    *(path(route, view.as_view(), name=f"api_{name}") for route, (name, view) in RESOURCES.items()),
]
urlpatterns = [
    path("api/v1/", include(version_1)),
    path("tokens/", views.tokens, name="api_tokens"),
    path("tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke_token"),
]
