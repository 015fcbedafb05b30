from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import throttle
from accounts.roles import UserRequest, pupil_only
from classroom import classes
from classroom.forms.classes import JoinAsNewPupilForm, JoinCodeForm


@login_not_required
def join(request: HttpRequest) -> HttpResponse:
    form, browser = JoinAsNewPupilForm(request.POST or None), throttle.Browser.of(request)
    if not (_is_accepted(form, request, browser) and _may_try_password(form, browser)):
        return browser.remember(render(request, "classroom/join.html", {"form": form}))
    school_class = form.cleaned_data.pop("code")
    pupil, is_new = classes.join(school_class, **form.cleaned_data)
    throttle.forgive(pupil)
    auth.login(request, pupil)
    greeting = f"You are in {school_class}." if is_new else f"You are in {school_class} already."
    messages.success(request, f"{greeting} Your username is {pupil.username}. Write it down!")
    return browser.remember(redirect("home"), pupil)


def _may_try_password(form: JoinAsNewPupilForm, browser: throttle.Browser) -> bool:
    """Joining under a classmate's name is a guess at their password, and is slowed down like one."""
    typed = form.cleaned_data
    namesakes = classes.namesakes(typed["code"], typed["first_name"], typed["last_name"])
    if not all(throttle.guess_password(browser, pupil.username) for pupil in namesakes):
        form.add_error(None, throttle.TOO_MANY)
    return form.is_valid()


@pupil_only
def join_another(request: UserRequest) -> HttpResponse:
    form, browser = JoinCodeForm(request.POST or None), throttle.Browser.of(request)
    if not _is_accepted(form, request, browser):
        context = {"form": form, "title": "Join a class", "action": "Join"}
        return browser.remember(render(request, "form_page.html", context))
    classes.enrol(form.cleaned_data["code"], request.user)
    messages.success(request, f"You are in {form.cleaned_data['code']}.")
    return redirect("home")


def _is_accepted(form: JoinCodeForm, request: HttpRequest, browser: throttle.Browser) -> bool:
    """After too many wrong codes, a right one looks no different from a wrong one."""
    if not form.is_bound:
        return False
    guess = throttle.guess_join_code(browser, request.META.get("REMOTE_ADDR", ""))
    if guess is None:
        form.errors["code"] = form.error_class([throttle.TOO_MANY])
    elif "code" not in form.errors:
        guess.delete()
    return form.is_valid()
