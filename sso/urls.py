from django.urls import path

from sso import views

urlpatterns = [
    path("sign-in/with/<int:provider_id>/", views.start, name="sso_start"),
    path("sign-in/return/", views.come_back, name="sso_return"),
    path("sign-in/connect/", views.connect, name="sso_connect"),
    path("sign-in/done/", views.signed_in_again, name="sso_done"),
    path("admin/sign-on/", views.settings, name="sso_settings"),
]
