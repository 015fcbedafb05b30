from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.roles import UserRequest, teacher_only
from accounts.services import reset_password
from classroom import access, classes, work
from classroom.forms import AddPupilsForm, ClassForm


@teacher_only
def new_class(request: UserRequest) -> HttpResponse:
    form = ClassForm(request.POST or None)
    if form.is_valid():
        return redirect("class", classes.create_class(request.user, form.cleaned_data["name"]).pk)
    return render(request, "form_page.html", {"form": form, "title": "New class", "action": "Create class"})


@teacher_only
def class_page(request: UserRequest, class_id: int) -> HttpResponse:
    school_class = get_object_or_404(access.classes(request.user), pk=class_id)
    assignments = school_class.assignments.annotate(handed_in=Count("works__handed_in_at")).order_by("-id")
    context = {"class": school_class, "assignments": assignments, "pupils": list(school_class.pupils.all())}
    return render(request, "classroom/class.html", context)


@teacher_only
def add_pupils(request: UserRequest, class_id: int) -> HttpResponse:
    school_class = get_object_or_404(access.classes(request.user), pk=class_id)
    form = AddPupilsForm(request.POST or None)
    if not form.is_valid():
        context = {"form": form, "title": f"Add pupils to {school_class}", "action": "Add pupils"}
        return render(request, "form_page.html", context)
    cards = classes.add_pupils(school_class, form.cleaned_data["names"])
    if known := len(form.cleaned_data["names"]) - len(cards):
        messages.info(request, f"{known} of those names were in the class already.")
    if not cards:
        return redirect("class", class_id)
    return render(request, "classroom/cards.html", {"class": school_class, "cards": cards})


@teacher_only
@require_POST
def new_password(request: UserRequest, class_id: int, pupil_id: int) -> HttpResponse:
    school_class = get_object_or_404(access.classes(request.user), pk=class_id)
    card = reset_password(get_object_or_404(school_class.pupils.all(), pk=pupil_id))
    return render(request, "classroom/cards.html", {"class": school_class, "cards": [card]})


@teacher_only
@require_POST
def reopen_work(request: UserRequest, work_id: int) -> HttpResponse:
    pupil_work = get_object_or_404(access.works(request.user), pk=work_id)
    work.reopen(pupil_work)
    messages.success(request, f"{pupil_work.pupil} can go on writing.")
    return redirect(pupil_work.assignment.work_kind.class_page, pupil_work.assignment_id)
