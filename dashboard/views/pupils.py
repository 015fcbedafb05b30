from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from accounts.fields import one_line
from accounts.roles import UserRequest, admin_only
from classroom import access
from dashboard.forms import EraseForm
from dashboard.pupils import erasing
from dashboard.pupils.export import export_pupil
from dashboard.pupils.search import find_pupils


@admin_only
def find(request: UserRequest) -> HttpResponse:
    typed = one_line(request.GET.get("q", ""))
    pupils, total = find_pupils(request.user, typed) if typed else ([], 0)
    return render(request, "dashboard/pupils.html", {"typed": typed, "pupils": pupils, "total": total})


@admin_only
@require_POST
def export(request: UserRequest, pupil_id: int) -> HttpResponse:
    pupil = get_object_or_404(access.all_pupils(request.user), pk=pupil_id)
    attachment = content_disposition_header(True, f"{pupil.username}-{timezone.localdate()}.zip")
    headers = {"Content-Type": "application/zip", "Content-Disposition": attachment}
    return HttpResponse(export_pupil(request.user, pupil), headers=headers)


@admin_only
def erase(request: UserRequest, pupil_id: int) -> HttpResponse:
    pupil = get_object_or_404(access.all_pupils(request.user), pk=pupil_id)
    form = EraseForm(pupil, request.POST or None)
    if form.is_valid():
        erasing.erase_pupil(request.user, pupil)
        messages.success(request, f"The pupil is erased. The log calls them no. {pupil_id}.")
        return redirect("admin_pupils")
    context = {"pupil": pupil, "form": form, "uploads": erasing.uploads_at_stake(pupil)}
    return render(request, "dashboard/erase.html", context)
