from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.roles import UserRequest, pupil_only
from classroom import classes
from classroom.forms.classes import JoinAsNewPupilForm, JoinCodeForm


@login_not_required
def join(request: HttpRequest) -> HttpResponse:
    form = JoinAsNewPupilForm(request.POST or None)
    if not form.is_valid():
        return render(request, "classroom/join.html", {"form": form})
    school_class = form.cleaned_data.pop("code")
    pupil = classes.join_as_new_pupil(school_class, **form.cleaned_data)
    auth.login(request, pupil)
    messages.success(request, f"You are in {school_class}. Your username is {pupil.username}. Write it down!")
    return redirect("home")


@pupil_only
def join_another(request: UserRequest) -> HttpResponse:
    form = JoinCodeForm(request.POST or None)
    if not form.is_valid():
        return render(request, "form_page.html", {"form": form, "title": "Join a class", "action": "Join"})
    classes.enrol(form.cleaned_data["code"], request.user)
    messages.success(request, f"You are in {form.cleaned_data['code']}.")
    return redirect("home")
