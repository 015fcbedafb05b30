import time
from dataclasses import asdict
from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from accounts import throttle
from accounts.fields import many_lines, one_line
from accounts.forms import SignInForm
from accounts.models import User
from accounts.roles import UserRequest, admin_only
from accounts.views import WRONG_PASSWORD
from classroom.errors import Refused
from dashboard import audit
from sso import identities, oidc
from sso.forms import ProviderForm
from sso.models import ExpectedAddress, Identity, Provider

CONNECT_WITHIN_SECONDS = 300  # or the next pupil at this laptop could be offered it
TRIP, VISITOR, SIGNED_IN_BY = "sso_trip", "sso_visitor", "sso_provider"


def _problem(request: HttpRequest, cause: str) -> HttpResponse:
    messages.error(request, f"{cause} Try again, or sign in with your Draftlight password.")
    return redirect("sign_in")


@login_not_required
def start(request: HttpRequest, provider_id: int) -> HttpResponse:
    provider, wanted = Provider.objects.filter(pk=provider_id).first(), request.GET.get("next", "")
    if provider is None:
        return _problem(request, "The school no longer uses that way of signing in.")
    is_here = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    request.session[TRIP] = {"provider": provider.pk, "next": wanted if is_here else "/"}
    try:
        return oidc.send_to(request, provider)
    except Refused as refusal:
        return _problem(request, str(refusal))


@login_not_required
def come_back(request: HttpRequest) -> HttpResponse:
    trip = request.session.get(TRIP, {})
    provider = Provider.objects.filter(pk=trip.get("provider")).first()
    if provider is None:
        return _problem(request, "This sign-in was not begun in this browser, or is used up.")
    try:
        visitor = oidc.receive(request, provider)
    except Refused as refusal:
        return _problem(request, str(refusal))
    if user := identities.account_of(visitor):
        return _sign_in(request, user)
    request.session[VISITOR] = {"until": time.time() + CONNECT_WITHIN_SECONDS, "who": asdict(visitor)}
    return redirect("sso_connect")


@login_not_required
def connect(request: HttpRequest) -> HttpResponse:
    """The first time, the person shows with their password which account is theirs."""
    waiting = request.session.get(VISITOR, {})
    if waiting.get("until", 0) < time.time() or TRIP not in request.session:
        return _problem(request, "That took too long.")
    visitor, browser = oidc.Visitor(**waiting["who"]), throttle.Browser.of(request)
    form = SignInForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        guess = throttle.guess_password(browser, form.cleaned_data["username"])
        if guess and (user := auth.authenticate(request, **form.cleaned_data)):
            guess.delete()
            identities.connect_by_password(visitor, user)
            return _sign_in(request, user)
        form.add_error(None, WRONG_PASSWORD if guess else throttle.TOO_MANY)
    return browser.remember(render(request, "sso/connect.html", {"form": form, "visitor": visitor}))


def _sign_in(request: HttpRequest, user: User) -> HttpResponse:
    trip = request.session.pop(TRIP)
    request.session.pop(VISITOR, None)
    if not user.is_active:
        advice = "Ask your school's admin."
        return render(
            request, "problem.html", {"title": "This account is switched off", "advice": advice}, status=403
        )
    auth.login(request, user)
    request.session[SIGNED_IN_BY] = trip["provider"]  # for a page whose sign-in ends while it is open
    return throttle.Browser.of(request).remember(redirect(trip["next"]), user)


def signed_in_again(request: UserRequest) -> HttpResponse:
    """Loading any page tells the tab with the essay that it can go on."""
    return render(request, "sso/signed_in_again.html")


@admin_only
def settings(request: UserRequest) -> HttpResponse:
    sent = request.POST
    form = ProviderForm(sent if "preset" in sent else None)
    context: dict[str, Any] = {"form": form, "pasted": sent.get("addresses", "")}
    try:
        if said := _change(request, form):
            audit.record(audit.Act.CHANGE_SCHOOL, request.user, detail="for single sign-on")
            messages.success(request, said)
            return redirect("sso_settings")
    except Refused as refusal:
        context["error"] = str(refusal)
    typed = one_line(request.GET.get("username", "")).lower()
    person = User.objects.filter(username=typed).first()
    context |= {
        "providers": Provider.objects.all(),
        "return_address": oidc.return_address(request),
        "connected": Identity.objects.values("user").distinct().count(),
        "expected": ExpectedAddress.objects.count(),
        "typed": typed,
        "person": person,
        "identities": [one for one in person.identities.all() if not identities.has_ended(one)]
        if person
        else [],
    }
    return render(request, "sso/settings.html", context)


def _change(request: UserRequest, form: ProviderForm) -> str:
    """What was done, in words; empty if nothing was."""
    sent = request.POST
    if form.is_valid():
        form.provider.save()
        return f"People can now sign in with {form.provider}. Try it in another browser."
    if "addresses" in sent:
        count = identities.expect_addresses(many_lines(sent.get("addresses", "")))
        return f"Addresses saved: {count}."
    if issuer := sent.get("remove"):
        Provider.objects.filter(issuer=one_line(issuer)).delete()
        return "That provider is removed. Passwords work as before."
    if username := sent.get("disconnect"):
        identities.disconnect(person := get_object_or_404(User, username=one_line(username)))
        return f"{person} now signs in only with a password."
    return ""
