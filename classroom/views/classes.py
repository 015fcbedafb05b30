from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.roles import UserRequest, teacher_only
from accounts.services import reset_password
from classroom import access, classes
from classroom.forms.classes import AddPupilsForm, ClassForm
from classroom.overview import marking_queue
from classroom.standings import class_standings


@teacher_only
def new_class(request: UserRequest) -> HttpResponse:
    form = ClassForm(request.POST or None)
    if form.is_valid():
        return redirect("class", classes.create_class(request.user, form.cleaned_data["name"]).pk)
    return render(request, "form_page.html", {"form": form, "title": "New class", "action": "Create class"})


@teacher_only
def class_page(request: UserRequest, class_id: int) -> HttpResponse:
    school_class = get_object_or_404(access.classes(request.user), pk=class_id)
    assignments = list(access.assignments(request.user).filter(school_class=school_class))
    standings = class_standings(school_class, assignments)
    rows = [
        {
            "assignment": assignment,
            "expected": sum(one.is_expected for one in standings[assignment.pk]),
            "handed_in": sum(bool(one.work and one.work.handed_in_at) for one in standings[assignment.pk]),
            "to_mark": len(marking_queue(standings[assignment.pk])),
        }
        for assignment in assignments
    ]
    context = {"class": school_class, "rows": rows, "has_pupils": school_class.memberships.exists()}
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
