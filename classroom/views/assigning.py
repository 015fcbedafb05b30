from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.revisions import editing, is_stale, revision_of
from accounts.roles import UserRequest, teacher_only
from classroom import access, assigning, rescaling
from classroom import work as works
from classroom.forms.assigning import ExtensionForm, RulesForm, ScheduleForm
from classroom.forms.questions import Questions
from classroom.models import LibraryItem
from classroom.views.lookups import get_assignment, get_standing

EXTENSION_DAYS = {"1": "A day more", "7": "A week more"}


@teacher_only
def assign(request: UserRequest, item_id: int) -> HttpResponse:
    item = get_object_or_404(access.library(request.user, LibraryItem), pk=item_id)
    classes = list(access.classes(request.user).filter(archived_at=None).prefetch_related("pupils"))
    sent, ticked = request.POST or None, request.POST.getlist("classes")
    rules = RulesForm(item.work_kind, sent)
    rules.fields["scale"].initial = _last_scale(request)
    schedules = [ScheduleForm(group, sent if str(group.pk) in ticked else None) for group in classes]
    chosen = [schedule for schedule in schedules if schedule.is_bound]
    questions = Questions(request.POST)
    questions.about_repeats(item, [schedule.school_class for schedule in chosen])
    if chosen and all(form.is_valid() for form in [rules, *chosen, questions]):
        with transaction.atomic():
            for schedule in chosen:
                assigning.assign(item, schedule.school_class, **schedule.cleaned_data, **rules.cleaned_data)
        messages.success(
            request, f"“{item}” is assigned to {', '.join(str(one.school_class) for one in chosen)}."
        )
        return redirect("class", chosen[0].school_class.pk)
    context = {"item": item, "rules": rules, "schedules": schedules, "none_ticked": sent and not chosen}
    return render(request, "classroom/assign.html", context | {"questions": questions})


def _last_scale(request: UserRequest) -> str:
    return access.assignments(request.user).order_by("id").values_list("scale", flat=True).last() or ""


@teacher_only
def edit_assignment(request: UserRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request, assignment_id)
    with editing(request, assignment):
        initial = vars(assignment) | {"pupils": list(assignment.chosen_pupils.values_list("pk", flat=True))}
        rules = RulesForm(assignment.work_kind, request.POST or None, initial=initial)
        schedule = ScheduleForm(assignment.school_class, request.POST or None, initial=initial)
        chosen = list(assignment.chosen_pupils.all())
        gone = [pupil for pupil in chosen if pupil.pk not in schedule.members]
        is_for_nobody = not assignment.is_for_everyone and gone == chosen
        questions = Questions(request.POST)
        if rules.is_valid() and schedule.is_valid():
            changes = schedule.cleaned_data | rules.cleaned_data
            questions.about_marks(assignment, changes["scale"])
            questions.about_left_out(assignment, changes["pupils"])
            if changes["pupils"] or (is_for_nobody and "widen" not in request.POST):
                # A pupil who is in the bin has no box to tick, and must find it again on coming back.
                changes |= {"pupils": changes["pupils"] + gone, "is_for_everyone": False}
            if questions.is_valid():
                choice = questions.cleaned_data.get("marks", rescaling.KEEP)
                rescaling.rescale(assignment, changes["scale"], choice, request.user)
                assigning.change(assignment, **changes)
                messages.success(request, "The assignment is changed.")
                return redirect("assignment", assignment_id)
    forms = {"rules": rules, "schedule": schedule, "questions": questions}
    context = {"assignment": assignment, "is_for_nobody": is_for_nobody, **forms}
    return render(request, "classroom/edit_assignment.html", context)


@teacher_only
@require_POST
def withdraw(request: UserRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request, assignment_id)
    assignment.move_to_bin()
    messages.success(
        request, f"“{assignment}” is withdrawn. You can recover it, with all work, from the bin."
    )
    return redirect("class", assignment.school_class_id)


@teacher_only
def extension(request: UserRequest, assignment_id: int, pupil_id: int) -> HttpResponse:
    standing = get_standing(request, assignment_id, pupil_id)
    work = works.open_work(standing.assignment, standing.pupil)
    days = request.POST.get("days", "")
    with editing(request, work):
        initial = {
            "until": work.extended_to,
            "is_excused": work.is_excused,
            "extra_minutes": work.extra_minutes or None,
        }
        form = ExtensionForm(
            None if days in EXTENSION_DAYS else request.POST or None,
            initial=initial,
            class_due_at=work.assignment.due_at,
        )
        if not work.assignment.time_limit:
            del form.fields["extra_minutes"]
        due = {"due": work.due_at}
        if form.is_valid():
            assigning.extend(work, form.cleaned_data["until"])
            assigning.excuse(work, excused=form.cleaned_data["is_excused"])
            if "extra_minutes" in request.POST:
                works.update(work, extra_minutes=form.cleaned_data.get("extra_minutes") or 0)
            return redirect("assignment", assignment_id)
        if days in EXTENSION_DAYS and not is_stale(request, due):
            assigning.extend_by_days(work, int(days))
            return redirect("assignment", assignment_id)
    context = {
        "standing": standing,
        "form": form,
        "choices": EXTENSION_DAYS.items(),
        "revision": revision_of(due),
        "not_added": EXTENSION_DAYS.get(days),
    }
    return render(request, "classroom/extension.html", context)
