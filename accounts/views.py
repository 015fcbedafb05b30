from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_GET, require_POST

from accounts import links, throttle
from accounts.forms import ChangePasswordForm, NewPasswordForm, SignInForm, StaffAccountForm
from accounts.middleware import PAGE_OWNER_HEADER
from accounts.once import repeatable
from accounts.roles import UserRequest, teacher_only

WRONG_PASSWORD = "That username and password do not match. Try again, or ask your teacher."


@login_not_required
@repeatable
def sign_in(request: HttpRequest) -> HttpResponse:
    """Serves the sign-in page, and the dialog that an open page shows when its sign-in has ended."""
    from_dialog = PAGE_OWNER_HEADER in request.headers
    form = SignInForm(request.POST if request.method == "POST" else None)
    browser = throttle.Browser.of(request)
    if form.is_valid():
        guess = throttle.guess_password(browser, form.cleaned_data["username"])
        if guess and (user := auth.authenticate(request, **form.cleaned_data)):
            guess.delete()
            auth.login(request, user)
            return browser.remember(JsonResponse({}) if from_dialog else redirect(_next_page(request)), user)
        form.add_error(None, WRONG_PASSWORD if guess else throttle.TOO_MANY)
    if from_dialog:
        error = next(iter(form.non_field_errors()), WRONG_PASSWORD)
        return browser.remember(JsonResponse({"error": error}, status=400))
    return browser.remember(render(request, "accounts/sign_in.html", {"form": form}))


def _next_page(request: HttpRequest) -> str:
    wanted = request.GET.get("next", "")
    return wanted if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None) else "home"


@login_not_required
@repeatable
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("sign_in")


@login_not_required
@require_GET
@ensure_csrf_cookie
def session(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"user": request.user.pk})


@login_not_required
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find_link(token)
    if link is None:
        advice = "It was used already, withdrawn, or is too old. Sign in, or ask for a new link."
        return render(request, "problem.html", {"title": "This link has ended", "advice": advice}, status=404)
    form = (NewPasswordForm if link.user else StaffAccountForm)(request.POST or None)
    if form.is_valid():
        if user := (links.accept_reset if link.user else links.accept_link)(link, **form.cleaned_data):
            auth.login(request, user)
        return throttle.Browser.of(request).remember(redirect("home"), user)
    return render(request, "accounts/welcome.html", {"form": form, "role": link.role, "owner": link.user})


@teacher_only
def change_password(request: UserRequest) -> HttpResponse:
    form = ChangePasswordForm(request.user, request.POST or None)
    if form.is_valid():
        request.user.set_password(form.cleaned_data["password"])
        request.user.save(update_fields=["password"])
        links.cancel_reset(request.user)
        auth.update_session_auth_hash(request, request.user)
        messages.success(request, "Your password is changed.")
        return redirect("home")
    return render(
        request, "accounts/account.html", {"form": form, "title": "Change your password", "action": "Save"}
    )
