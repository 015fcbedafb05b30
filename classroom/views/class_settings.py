from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from accounts.revisions import editing
from accounts.roles import UserRequest, teacher_only
from classroom import access, classes
from classroom.forms.classes import ClassForm, CoTeacherForm, ReuseForm
from classroom.views.lookups import get_class


@teacher_only
def class_settings(request: UserRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id)
    sent = {request.POST.get("act"): request.POST}
    with editing(request, school_class):
        naming = ClassForm(sent.get("rename"), initial={"name": school_class.name})
        if naming.is_valid():
            classes.rename_class(school_class, naming.cleaned_data["name"])
    co_teacher = CoTeacherForm(school_class, sent.get("add_teacher"))
    if naming.is_valid():
        done = "The class is renamed."
    elif co_teacher.is_valid():
        school_class.teachers.add(co_teacher.cleaned_data["teacher"])
        done = f"{co_teacher.cleaned_data['teacher']} now teaches this class too."
    elif "archive" in sent or "unarchive" in sent:
        classes.set_archived(school_class, is_archived="archive" in sent)
        done = "The class is archived." if school_class.archived_at else "The class is back in use."
    elif "delete" in sent:
        school_class.move_to_bin()
        messages.success(request, f"{school_class} is deleted. You can recover it from the bin.")
        return redirect("home")
    else:
        context = {"class": school_class, "naming": naming, "co_teacher": co_teacher}
        context["teachers"] = list(school_class.teachers.all())
        return render(request, "classroom/class_settings.html", context)
    messages.success(request, done)
    return redirect("class_settings", class_id)


@teacher_only
@require_POST
def remove_teacher(request: UserRequest, class_id: int, teacher_id: int) -> HttpResponse:
    school_class = get_class(request, class_id)
    teacher = get_object_or_404(school_class.teachers.all(), pk=teacher_id)
    classes.remove_teacher(school_class, teacher)
    messages.success(request, f"{teacher} no longer teaches {school_class}.")
    return redirect("home") if teacher == request.user else redirect("class_settings", class_id)


@teacher_only
def reuse_assignments(request: UserRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id)
    others = access.classes(request.user).filter(archived_at=None).exclude(pk=class_id)
    earlier = access.assignments(request.user).filter(school_class=school_class, item__deleted_at=None)
    form = ReuseForm(others, earlier.order_by("opens_at", "id"), request.POST or None)
    if not form.is_valid():
        context = {
            "class": school_class,
            "form": form,
            "has_others": others.exists(),
            "any": earlier.exists(),
        }
        return render(request, "classroom/reuse.html", context)
    chosen = form.cleaned_data["assignments"]
    count = len(classes.reuse_assignments(chosen, form.chosen, form.cleaned_data["first_day"]))
    known = f" {form.chosen} had the rest already." if count < len(chosen) else ""
    messages.success(request, f"{count} assignment{pluralize(count)} copied.{known}")
    return redirect("class", form.chosen.pk)
