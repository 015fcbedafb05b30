from django.urls import include, path

from paraphrase.views import authoring, corrections, practice, rating_queue

exercise_patterns = [
    path("new/", authoring.exercise_form, name="new_exercise"),
    path("ticks/", authoring.passage_ticks, name="passage_ticks"),
    path("terms/", authoring.suggested_terms, name="suggested_terms"),
    path("<int:exercise_id>/", authoring.exercise_page, name="exercise"),
    path("<int:exercise_id>/edit/", authoring.exercise_form, name="edit_exercise"),
    path("<int:exercise_id>/sentences/<int:sentence_id>/", authoring.sentence_trial, name="sentence_trial"),
]
work_patterns = [
    path("", practice.summary, name="practice_summary"),
    path("<int:sentence_id>/", practice.sentence_page, name="practise_sentence"),
    path("<int:sentence_id>/save/", practice.save, name="save_answer"),
    path("<int:sentence_id>/try/", practice.save, {"then_attempt": True}, name="attempt"),
    path("<int:sentence_id>/feedback/", practice.feedback, name="sentence_feedback"),
    path("<int:sentence_id>/versions/", practice.history, name="answer_history"),
    path("<int:sentence_id>/versions/<int:version_id>/", practice.version_text, name="answer_version"),
]
urlpatterns = [
    path("library/exercises/", include(exercise_patterns)),
    path("practise/<int:assignment_id>/", practice.practise, name="practise"),
    path("paraphrase/work/<int:work_id>/", include(work_patterns)),
    path("paraphrase/attempts/<int:attempt_id>/rate/", corrections.correct_rating, name="correct_rating"),
    path("rate/", rating_queue.next_answer, name="rating_queue"),
    path("rate/<int:attempt_id>/", rating_queue.answer, name="rate_answer"),
]
