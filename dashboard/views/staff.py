from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts import links
from accounts.address import site_address
from accounts.models import Role, User
from accounts.revisions import editing, is_stale, revision_of
from accounts.roles import UserRequest, admin_only
from classroom import access
from dashboard import staff
from dashboard.forms import HandOverForm


def _page(request: UserRequest, link: str = "", owner: User | None = None, role: str = "") -> HttpResponse:
    """A link is shown in the reply itself, since it is stored nowhere that we could read."""
    context = {
        "staff": access.all_staff(request.user).order_by("-is_active", "sort_name"),
        "invitations": links.open_invitations().count(),
        "open_links": links.open_links().select_related("user", "made_by").order_by("-pk"),
        "link": link and site_address(request) + link,
        "owner": owner,
        "role": role,
    }
    return render(request, "dashboard/teachers.html", context)


@admin_only
def teachers(request: UserRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    role = Role.ADMIN if "admin" in request.POST else Role.TEACHER
    return _page(request, staff.invite(request.user, role), role=role)


@admin_only
@require_POST
def cancel_invitations(request: UserRequest) -> HttpResponse:
    """All of them, or the one invitation or password link that is named."""
    if "link" not in request.POST:
        staff.cancel_invitations(request.user)
        messages.success(request, "The invitations no longer work.")
    elif link := {str(one.pk): one for one in links.open_links()}.get(request.POST["link"]):
        staff.withdraw_link(request.user, link)
        messages.success(request, "The link no longer works.")
    else:
        messages.warning(request, "That link had ended already. If it was used, its account is listed below.")
    return redirect("teachers")


@admin_only
@require_POST
def reset(request: UserRequest, staff_id: int) -> HttpResponse:
    person = get_object_or_404(access.all_staff(request.user), pk=staff_id)
    return _page(request, staff.reset_link(request.user, person), person)


@admin_only
@require_POST
def deactivate(request: UserRequest, staff_id: int) -> HttpResponse:
    person = get_object_or_404(access.all_staff(request.user), pk=staff_id)
    staff.deactivate(request.user, person)
    if person == request.user:
        return redirect("sign_in")
    is_stranded = access.classes(person).filter(archived_at=None).exclude(teachers__is_active=True).exists()
    advice = " Hand their classes to another teacher." if is_stranded else ""
    messages.success(request, f"{person} can no longer sign in.{advice}")
    return redirect("admin_classes" if is_stranded else "teachers")


@admin_only
@require_POST
def reactivate(request: UserRequest, staff_id: int) -> HttpResponse:
    person = get_object_or_404(access.all_staff(request.user), pk=staff_id)
    staff.reactivate(request.user, person)
    messages.success(request, f"{person} can sign in again.")
    return redirect("teachers")


@admin_only
def classes(request: UserRequest) -> HttpResponse:
    rows = [
        (one, any(teacher.is_active for teacher in one.teachers.all()))
        for one in access.all_classes(request.user).prefetch_related("teachers")
    ]
    rows.sort(key=lambda row: (bool(row[0].archived_at), row[1]))  # those that need a teacher come first
    return render(request, "dashboard/classes.html", {"classes": rows})


@admin_only
def hand_over(request: UserRequest, class_id: int) -> HttpResponse:
    school_class = get_object_or_404(access.all_classes(request.user), pk=class_id)
    form = HandOverForm(request.user, request.POST or None)
    with editing(request, school_class):
        shown = {"teachers": list(school_class.teachers.values_list("pk", flat=True))}
        has_changed = is_stale(request, shown)
        if form.is_valid() and not has_changed:
            staff.hand_over(request.user, school_class, **form.cleaned_data)
            messages.success(request, f"{form.cleaned_data['teacher']} now teaches {school_class}.")
            return redirect("admin_classes")
    context = {
        "form": form,
        "class": school_class,
        "revision": revision_of(shown),
        "has_changed": has_changed,
    }
    return render(request, "dashboard/hand_over.html", context)
