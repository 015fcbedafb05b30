from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import Truncator
from django.views.decorators.http import require_POST

from accounts.roles import UserRequest, teacher_only
from classroom import bin


@teacher_only
def bin_page(request: UserRequest) -> HttpResponse:
    context = {"shelves": bin.contents(request.user), "days": bin.KEPT_FOR.days}
    return render(request, "classroom/bin.html", context)


@teacher_only
@require_POST
def recover(request: UserRequest, shelf: str, row_id: int) -> HttpResponse:
    if shelf not in bin.SHELVES:
        raise Http404
    row = get_object_or_404(bin.SHELVES[shelf].recoverable(request.user), pk=row_id)
    bin.recover(row)
    messages.success(request, f"“{Truncator(row).chars(60)}” is back.")
    return redirect("bin")
