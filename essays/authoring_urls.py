from django.urls import include, path

from essays.views import extras, pictures

prompt_patterns = [
    path("samples/", extras.edit_samples, name="edit_samples"),
    path("starters/", extras.edit_starters, name="edit_starters"),
    path("meanings/", extras.edit_meanings, name="edit_meanings"),
    path("add-picture/", pictures.add_picture, name="add_picture"),
    path("pictures/<slug:checksum>/", pictures.picture, name="prompt_picture"),
    path("pictures/<slug:checksum>/edit/", pictures.edit_picture, name="edit_picture"),
    path("pictures/<slug:checksum>/remove/", pictures.remove_picture, name="remove_picture"),
]
urlpatterns = [path("library/prompts/<int:prompt_id>/", include(prompt_patterns))]
