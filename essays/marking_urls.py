from django.urls import path

from essays.views import printing

urlpatterns = [
    path("essays/submissions/<int:submission_id>/print/", printing.print_essay, name="print_essay"),
]
