from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.roles import UserRequest, teacher_only
from classroom import access, classes
from classroom.forms.classes import ClassForm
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
