from django.urls import include, path

from dashboard.views import models

purpose_patterns = [
    path("adapt/", models.adapt, name="adapt_model"),
    path("adapting/", models.progress, {"part": "adapting"}, name="adapting_progress"),
    path("rescore/", models.rescore, name="rescore_results"),
    path("rescoring/", models.progress, {"part": "rescoring"}, name="rescoring_progress"),
    path("built-in/activate/", models.activate, name="activate_built_in"),
    path("<int:model_id>/activate/", models.activate, name="activate_model"),
    path("<int:model_id>/roll-back/", models.roll_back, name="roll_back_model"),
    path("<int:model_id>/remove/", models.remove, name="remove_model"),
]
urlpatterns = [
    path("models/", models.page, name="models"),
    path("models/ratings/", models.export, name="export_ratings"),
    path("models/<slug:purpose>/", include(purpose_patterns)),
]
