from django.urls import include, path

from essays.views import authoring, corrections, editor, trials, uploads, writing

prompt_patterns = [
    path("", authoring.prompt_page, name="prompt"),
    path("edit/", authoring.edit_prompt, name="edit_prompt"),
    path("words/", authoring.top_words, name="top_words"),
    path("points/", authoring.edit_points, name="edit_points"),
    path("try/", trials.trial, name="prompt_trial"),
]
work_patterns = [
    path("save/", editor.save, name="save_draft"),
    path("plan/", editor.save_plan, name="save_plan"),
    path("check/", editor.check, name="check_essay"),
    path("hand-in/", editor.hand_in, name="hand_in_essay"),
    path("upload/", uploads.own_file, name="upload_own_file"),
    path("history/", writing.history, name="essay_history"),
    path("versions/<int:version_id>/", writing.version_text, name="draft_version"),
]
submission_patterns = [
    path("", writing.past_submission, name="past_submission"),
    path("feedback/", editor.feedback, name="essay_feedback"),
    path("hints/", editor.hints, name="essay_hints"),
    path("hints/<int:start>/ignore/", editor.ignore, name="ignore_hint"),
    path("rescore/", corrections.rescore, name="rescore_essay"),
    path("sentences/<int:index>/fits/", editor.object_to_highlight, name="object_to_highlight"),
    path("sentences/<int:index>/correct/", corrections.correct_highlight, name="correct_highlight"),
]
urlpatterns = [
    path("library/prompts/new/", authoring.new_prompt, name="new_prompt"),
    path("library/prompts/<int:prompt_id>/", include(prompt_patterns)),
    path("write/<int:assignment_id>/", writing.write, name="write"),
    path("assignments/<int:assignment_id>/upload/", uploads.upload, name="upload_essays"),
    path("essays/piles/<int:pile_id>/", uploads.pile_page, name="pile"),
    path("essays/piles/<int:pile_id>/cancel/", uploads.cancel, name="cancel_pile"),
    path("essays/work/<int:work_id>/", include(work_patterns)),
    path("essays/submissions/<int:submission_id>/", include(submission_patterns)),
]
