from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from accounts.once import repeatable
from accounts.revisions import editing
from accounts.roles import UserRequest, admin_only
from dashboard import audit
from lms import connecting, keys
from lms.errors import LmsError
from lms.forms import InviteForm, PlatformForm
from lms.models import Platform
from lms.views.pages import from_lms, open_to, problem, signpost, tool_of


@admin_only
def platforms(request: UserRequest) -> HttpResponse:
    form, link = InviteForm(request.POST or None), ""
    if form.is_valid():
        token = connecting.invite(request.user, form.cleaned_data["name"], form.cleaned_data["sites"].split())
        link = request.build_absolute_uri(reverse("lms_register", args=[token]))
    return render(
        request, "lms/platforms.html", {"platforms": Platform.objects.all(), "form": form, "link": link}
    )


@admin_only
def add_platform(request: UserRequest) -> HttpResponse:
    return _details(request, Platform(), PlatformForm(request.POST or None))


@admin_only
def edit_platform(request: UserRequest, platform_id: int) -> HttpResponse:
    platform = get_object_or_404(Platform, pk=platform_id)
    with editing(request, platform):
        lines = {name: "\n".join(getattr(platform, name)) for name in ("sites", "deployments")}
        form = PlatformForm(request.POST or None, initial=vars(platform) | lines)
        form.fields["issuer"].disabled = platform.courses.exists()  # its people are known by it
        return _details(request, platform, form)


def _details(request: UserRequest, platform: Platform, form: PlatformForm) -> HttpResponse:
    if form.is_valid():
        changed = Platform(pk=platform.pk, invitation=platform.invitation, **form.platform_fields())
        changed.launched_at = platform.launched_at
        try:
            connecting.require_own_issuer(changed)
        except LmsError as error:
            form.add_error(None, str(error))
        else:
            keys.own_key()
            connecting.save(changed, request.user)
            messages.success(request, f"{changed} is saved. Now test the connection.")
            return redirect("lms_platform", changed.pk)
    return render(
        request, "lms/platform.html", {"platform": platform, "form": form, "tool": tool_of(request)}
    )


@repeatable
@admin_only
@require_POST
def test_platform(request: UserRequest, platform_id: int) -> HttpResponse:
    platform = get_object_or_404(Platform, pk=platform_id)
    findings = connecting.test(platform, tool_of(request))
    is_well = not any(finding.problem for finding in findings)
    return render(request, "lms/test.html", {"platform": platform, "findings": findings, "is_well": is_well})


@admin_only
@require_POST
def new_key(request: UserRequest) -> HttpResponse:
    keys.make_key()
    audit.record(audit.Act.NEW_LMS_KEY, request.user)
    messages.success(request, "Draftlight has a new key. Each LMS fetches it by itself.")
    return redirect("lms_platforms")


@from_lms
@require_GET
def register(request: HttpRequest, token: str) -> HttpResponse:
    """The LMS opens this in a frame, where nobody is signed in. The link stands for the admin."""
    invitation = connecting.invitation_in(token)
    sent = [request.GET.get(name, "") for name in ("openid_configuration", "registration_token")]
    if not sent[0]:
        return signpost(request, "Paste it there, where a tool's registration address is asked for.")
    try:
        platform = connecting.register(invitation, sent[0], sent[1], tool_of(request))
    except LmsError as error:
        return problem(request, error, invitation.sites)
    return open_to(platform.origins, render(request, "lms/registered.html", {"platform": platform}))
