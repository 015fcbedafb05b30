from django.urls import path

from accounts import views

urlpatterns = [
    path("sign-in/", views.sign_in, name="sign_in"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("session/", views.session, name="session"),
    path("welcome/<slug:token>/", views.welcome, name="welcome"),
    path("password/", views.change_password, name="change_password"),
]
