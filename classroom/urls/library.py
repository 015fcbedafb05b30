from django.urls import path

from classroom.views import library

urlpatterns = [
    path("library/", library.library, name="library"),
    path("library/shared/", library.shared_library, name="shared_library"),
    path("library/shared/<int:item_id>/", library.shared_item, name="shared_item"),
    path("library/starters/", library.starter_library, name="starter_library"),
    path("library/starters/<slug:slug>/", library.starter_page, name="starter"),
    path("library/import/", library.import_library, name="import_library"),
    path("library/export/", library.export_library, name="export_library"),
    path("library/<int:item_id>/copy/", library.copy_item, name="copy_item"),
    path("library/<int:item_id>/share/", library.share_item, name="share_item"),
    path("library/<int:item_id>/delete/", library.delete_item, name="delete_item"),
    path("library/<int:item_id>/export/", library.export_item, name="export_item"),
]
