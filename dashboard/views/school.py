from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.models import School
from accounts.revisions import editing
from accounts.roles import UserRequest, admin_only
from accounts.school import current_school
from dashboard import audit, staff, usage
from dashboard.class_figures import class_figures
from dashboard.forms import SchoolForm

ENTRIES_A_PAGE = 50


@admin_only
def school(request: UserRequest) -> HttpResponse:
    now = current_school()
    if request.method == "POST":
        School.objects.get_or_create(pk=now.pk)  # a row to lock, also the first time
    with editing(request, now):
        form = SchoolForm(
            request.POST or None, initial={name: getattr(now, name) for name in SchoolForm.base_fields}
        )
        if form.is_valid():
            staff.change_school(
                request.user, form.cleaned_data["name"], form.cleaned_data["time_zone"], **form.settings()
            )
            messages.success(request, "Saved.")
            return redirect("admin_school")
    return render(request, "dashboard/school.html", {"form": form})


@admin_only
def use(request: UserRequest) -> HttpResponse:
    return render(
        request, "dashboard/use.html", {"charts": usage.charts(), "classes": class_figures(request.user)}
    )


@admin_only
def log(request: UserRequest) -> HttpResponse:
    page = Paginator(audit.entries(), ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "dashboard/log.html", {"page": page})
